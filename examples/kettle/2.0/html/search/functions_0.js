var searchData=
[
  ['boil_0',['boil',['../classkettle_1_1Kettle.html#acb216a6c631e8420b398d42bb7a44780',1,'kettle::Kettle::boil()'],['../classkettle_1_1Kettle.html#af74805281e98107c823e1a8d37679ffd',1,'kettle::Kettle::boil(Brew brew)']]],
  ['boilat_1',['boilAt',['../classkettle_1_1TimedKettle.html#a744b6719a09c733a6f39c6cde3fd6476',1,'kettle::TimedKettle']]],
  ['boilingpointat_2',['boilingPointAt',['../namespacekettle.html#ad0611f6b596e2819e17ce17e5894c650',1,'kettle']]]
];
