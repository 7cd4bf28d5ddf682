var searchData=
[
  ['white_0',['White',['../namespacekettle.html#a4612db4beaf988e922e669c73adb1fd4a25a81701fbfa4a1efdf660a950c1d006',1,'kettle']]]
];
