var searchData=
[
  ['kettle_0',['Kettle',['../classkettle_1_1Kettle.html',1,'kettle']]]
];
