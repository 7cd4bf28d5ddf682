var searchData=
[
  ['kettle_0',['Kettle',['../classkettle_1_1Kettle.html#a5cbb2a5ed55440aa13bd664ae8109e26',1,'kettle::Kettle']]]
];
