var searchData=
[
  ['keepwarm_0',['keepWarm',['../classkettle_1_1Kettle.html#af05861896bf1f4504273a38bf82bb545',1,'kettle::Kettle']]],
  ['kettle_1',['Kettle',['../classkettle_1_1Kettle.html#a5cbb2a5ed55440aa13bd664ae8109e26',1,'kettle::Kettle']]]
];
