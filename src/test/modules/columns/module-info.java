module columns {
  requires io.lancejdbc;
}
