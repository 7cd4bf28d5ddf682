var searchData=
[
  ['kettle_0',['Kettle',['../index.html',1,'']]]
];
