module plain {
  requires java.sql;
}
