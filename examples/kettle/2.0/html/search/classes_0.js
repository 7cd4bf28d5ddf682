var searchData=
[
  ['heater_0',['Heater',['../classkettle_1_1Heater.html',1,'kettle']]]
];
