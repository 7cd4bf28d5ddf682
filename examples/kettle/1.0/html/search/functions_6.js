var searchData=
[
  ['whistle_0',['whistle',['../classkettle_1_1Kettle.html#a09703895d0017185f2adf377d801ea20',1,'kettle::Kettle']]]
];
