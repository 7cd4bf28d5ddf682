var searchData=
[
  ['urn_0',['Urn',['../classkettle_1_1Urn.html',1,'kettle']]]
];
