var searchData=
[
  ['green_0',['Green',['../namespacekettle.html#a4612db4beaf988e922e669c73adb1fd4ad382816a3cbeed082c9e216e7392eed1',1,'kettle']]]
];
