var searchData=
[
  ['keepwarm_0',['keepWarm',['../classkettle_1_1Kettle.html#af05861896bf1f4504273a38bf82bb545',1,'kettle::Kettle']]],
  ['kettle_1',['Kettle',['../index.html',1,'']]],
  ['kettle_2',['kettle',['../namespacekettle.html',1,'']]],
  ['kettle_3',['Kettle',['../classkettle_1_1Kettle.html#a5cbb2a5ed55440aa13bd664ae8109e26',1,'kettle::Kettle::Kettle()'],['../classkettle_1_1Kettle.html',1,'kettle::Kettle']]],
  ['kettle_2eh_4',['kettle.h',['../kettle_8h.html',1,'']]],
  ['kettle_5fmax_5ffill_5',['KETTLE_MAX_FILL',['../kettle_8h.html#a3a538dc92e22d9e178eca8d5a7b59eba',1,'kettle.h']]]
];
