var searchData=
[
  ['black_0',['Black',['../namespacekettle.html#a4612db4beaf988e922e669c73adb1fd4ae90dfb84e30edf611e326eeb04d680de',1,'kettle']]]
];
