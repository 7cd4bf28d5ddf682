var searchData=
[
  ['brew_0',['Brew',['../namespacekettle.html#a4612db4beaf988e922e669c73adb1fd4',1,'kettle']]]
];
