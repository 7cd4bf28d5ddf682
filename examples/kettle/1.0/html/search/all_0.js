var searchData=
[
  ['black_0',['Black',['../namespacekettle.html#a4612db4beaf988e922e669c73adb1fd4ae90dfb84e30edf611e326eeb04d680de',1,'kettle']]],
  ['boil_1',['boil',['../classkettle_1_1Kettle.html#acb216a6c631e8420b398d42bb7a44780',1,'kettle::Kettle']]],
  ['boilingpointat_2',['boilingPointAt',['../namespacekettle.html#ad0611f6b596e2819e17ce17e5894c650',1,'kettle']]],
  ['brew_3',['Brew',['../namespacekettle.html#a4612db4beaf988e922e669c73adb1fd4',1,'kettle']]]
];
