var searchData=
[
  ['kettle_0',['Kettle',['../index.html',1,'']]],
  ['kettle_1',['kettle',['../namespacekettle.html',1,'']]],
  ['kettle_2',['Kettle',['../classkettle_1_1Kettle.html#a5cbb2a5ed55440aa13bd664ae8109e26',1,'kettle::Kettle::Kettle()'],['../classkettle_1_1Kettle.html',1,'kettle::Kettle']]],
  ['kettle_2eh_3',['kettle.h',['../kettle_8h.html',1,'']]],
  ['kettle_5fmax_5ffill_4',['KETTLE_MAX_FILL',['../kettle_8h.html#a3a538dc92e22d9e178eca8d5a7b59eba',1,'kettle.h']]]
];
