var searchData=
[
  ['kettle_0',['kettle',['../namespacekettle.html',1,'']]]
];
