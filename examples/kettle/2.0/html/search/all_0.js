var searchData=
[
  ['black_0',['Black',['../namespacekettle.html#a4612db4beaf988e922e669c73adb1fd4ae90dfb84e30edf611e326eeb04d680de',1,'kettle']]],
  ['boil_1',['boil',['../classkettle_1_1Kettle.html#acb216a6c631e8420b398d42bb7a44780',1,'kettle::Kettle::boil()'],['../classkettle_1_1Kettle.html#af74805281e98107c823e1a8d37679ffd',1,'kettle::Kettle::boil(Brew brew)']]],
  ['boilat_2',['boilAt',['../classkettle_1_1TimedKettle.html#a744b6719a09c733a6f39c6cde3fd6476',1,'kettle::TimedKettle']]],
  ['boilingpointat_3',['boilingPointAt',['../namespacekettle.html#ad0611f6b596e2819e17ce17e5894c650',1,'kettle']]],
  ['brew_4',['Brew',['../namespacekettle.html#a4612db4beaf988e922e669c73adb1fd4',1,'kettle']]]
];
