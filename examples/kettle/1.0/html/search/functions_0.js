var searchData=
[
  ['boil_0',['boil',['../classkettle_1_1Kettle.html#acb216a6c631e8420b398d42bb7a44780',1,'kettle::Kettle']]],
  ['boilingpointat_1',['boilingPointAt',['../namespacekettle.html#ad0611f6b596e2819e17ce17e5894c650',1,'kettle']]]
];
