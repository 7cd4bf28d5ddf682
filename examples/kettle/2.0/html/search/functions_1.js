var searchData=
[
  ['cancel_0',['cancel',['../classkettle_1_1TimedKettle.html#a099a1d701479f37ee11bbf1201a19b97',1,'kettle::TimedKettle']]]
];
