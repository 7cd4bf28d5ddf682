var searchData=
[
  ['celsius_0',['Celsius',['../namespacekettle.html#ad67e0637a906d9fbbbcce00a290ba47b',1,'kettle']]]
];
