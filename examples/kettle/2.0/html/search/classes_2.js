var searchData=
[
  ['timedkettle_0',['TimedKettle',['../classkettle_1_1TimedKettle.html',1,'kettle']]]
];
