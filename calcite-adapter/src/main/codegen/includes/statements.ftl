<#-- Whole statements. -->

SqlStatement LanceStatement() :
{
    final SqlStatement statement;
}
{
    (
        LOOKAHEAD(1) statement = UseStatement()
    |   LOOKAHEAD(TransactionSettingStart()) statement = TransactionSetting()
    |   LOOKAHEAD(<SET> <CONSTRAINTS>) statement = SetConstraints()
    |   LOOKAHEAD(1) statement = SetStatement()
    |   LOOKAHEAD(1) statement = ShowStatement()
    |   LOOKAHEAD(1) statement = DescribeStatement()
    |   LOOKAHEAD(1) statement = ExplainStatement()
    |   LOOKAHEAD({ (getToken(1).kind == CREATE || getToken(1).kind == DROP) && isWord(2, "extension")
            || getToken(1).kind == COMMENT && isWord(3, "extension") })
        statement = ExtensionStatement()
    |   LOOKAHEAD({ isWord(1, "reindex") }) statement = Reindex()
    |   LOOKAHEAD(<ALTER> <INDEX>) statement = RenameIndex()
    |   LOOKAHEAD(ObjectStatementStart()) statement = ObjectStatement()
    |   LOOKAHEAD(1) statement = CreateStatement()
    |   LOOKAHEAD(1) statement = AlterStatement()
    |   LOOKAHEAD(1) statement = DropStatement()
    |   LOOKAHEAD(1) statement = TruncateStatement()
    |   LOOKAHEAD(1) statement = CommentStatement()
    |   LOOKAHEAD(1) statement = TransactionStatement()
    |   LOOKAHEAD(1) statement = MaintenanceStatement()
    |   LOOKAHEAD(1) statement = AnalyzeStatement()
    |   LOOKAHEAD(1) statement = CopyStatement()
    |   LOOKAHEAD({ getToken(1).kind == SELECT && isWord(2, "pg_catalog") && isWord(4, "set_config") })
        statement = SetConfigStatement()
    |   statement = QueryOrChange()
    )
    ( LOOKAHEAD(1) <SEMICOLON> )* <EOF>
    { return statement; }
}

SqlStatement QueryOrChange() :
{
    SqlNodeList with = null;
    final SqlStatement.Query query;
    final SqlStatement change;
}
{
    [ LOOKAHEAD(1) with = WithList() ]
    (
        LOOKAHEAD(1) change = ChangeStatement(with) { return change; }
    |   query = QueryStatement()
        { return new SqlStatement.Query(addWith(with, query.node()), query.text(), nDynamicParams); }
    )
}

SqlStatement.Query QueryStatement() :
{
    final SqlNode query;
}
{
    {
        if (!Syntax.startsQuery(getToken(1).image)) {
            throw StatementParser.unexpected(token, getToken(1));
        }
    }
    query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY)
    { return new SqlStatement.Query(query, source.sql(), nDynamicParams); }
}

SqlStatement ExplainStatement() :
{
    boolean analyze = false;
    final SqlStatement statement;
}
{
    <EXPLAIN>
    (
        LOOKAHEAD(1) <ANALYZE> { analyze = true; }
    |   LOOKAHEAD({ getToken(1).kind == LPAREN && ExplainOptions.isOption(getToken(2).image) })
        <LPAREN> analyze = ExplainOption(analyze)
        ( LOOKAHEAD(1) <COMMA> analyze = ExplainOption(analyze) )* <RPAREN>
    |   LOOKAHEAD(2) <PLAN> <FOR>
    |   {}
    )
    ( LOOKAHEAD(1) statement = CreateStatement() | statement = QueryOrChange() )
    {
        if (statement instanceof Definition) {
            return Clauses.explain((Definition) statement, analyze);
        }
        if (statement instanceof SqlStatement.Change) {
            Clauses.refuse(analyze, "EXPLAIN ANALYZE would change rows; leave ANALYZE out");
            return new SqlStatement.Explain(((SqlStatement.Change) statement).query(), false);
        }
        return new SqlStatement.Explain((SqlStatement.Query) statement, analyze);
    }
}

/** Returns whether the query is run, given whether the options before this one ask for that. */
boolean ExplainOption(boolean analyze) :
{
    final String name;
    String value = "true";
}
{
    ( LOOKAHEAD(1) <ANALYZE> { name = "analyze"; } | name = Identifier() )
    [ LOOKAHEAD({ getToken(1).kind != COMMA && getToken(1).kind != RPAREN }) value = PropertyValue() ]
    { return ExplainOptions.analyzes(analyze, name, value); }
}

SqlStatement AnalyzeStatement() :
{
    final List<TableReference> tables = new ArrayList<TableReference>();
    List<String> parts;
}
{
    <ANALYZE> [ LOOKAHEAD({ isWord(1, "verbose") }) Identifier() ]
    [
        LOOKAHEAD({ getToken(1).kind != SEMICOLON && getToken(1).kind != EOF })
        parts = QualifiedName() { tables.add(new TableReference.Named(parts)); }
        ( LOOKAHEAD(1) <COMMA> parts = QualifiedName() { tables.add(new TableReference.Named(parts)); } )*
    ]
    { return new SqlStatement.Analyze(List.copyOf(tables)); }
}

SqlStatement UseStatement() :
{
    final List<String> schema;
}
{
    <USE> [ LOOKAHEAD(<SCHEMA> Identifier()) <SCHEMA> ] schema = QualifiedName()
    { return new SqlStatement.Use(schema); }
}

SqlStatement SetStatement() :
{
    final List<String> schema;
    final String name;
    final String value;
}
{
    LOOKAHEAD(1) <RESET> name = PropertyName() { return new SqlStatement.SetProperty(name, null); }
|
    LOOKAHEAD(<SET> <LOCAL> PropertyName()) <SET> <LOCAL> name = PropertyName() [ LOOKAHEAD(1) ( <EQ> | <TO> ) ]
    value = PropertyValue()
    { return new SqlStatement.SetLocal(new SqlStatement.SetProperty(name, value)); }
|
    <SET> [ LOOKAHEAD(<SESSION> Identifier()) <SESSION> ]
    (
        LOOKAHEAD(<SCHEMA> (Text() | QualifiedName() (<SEMICOLON> | <EOF>))) <SCHEMA>
        (
            LOOKAHEAD(1) value = Text() { return new SqlStatement.SetProperty("schema", value); }
        |   schema = QualifiedName() { return new SqlStatement.Use(schema); }
        )
    |
        <TIME> <ZONE> value = PropertyValue()
        { return new SqlStatement.SetProperty("time_zone", value); }
    |
        name = PropertyName() ( LOOKAHEAD(1) <EQ> | <TO> ) value = PropertyValue()
        { return new SqlStatement.SetProperty(name, value); }
    )
}

/** This is how pg_dump clears the search path, which here is its RESET. */
SqlStatement SetConfigStatement() :
{
    final String name;
    final String value;
}
{
    <SELECT> FunctionName() <LPAREN> name = Text() <COMMA> value = Text() <COMMA> <FALSE> <RPAREN>
    { return new SqlStatement.SetProperty(Shorthands.property(name), value.isEmpty() ? null : value); }
}

String PropertyName() :
{
    final List<String> parts;
}
{
    <TIME> <ZONE> { return "time_zone"; }
|   parts = QualifiedName() { return Shorthands.property(String.join(".", parts)); }
}

/** Returns null for DEFAULT. */
String PropertyValue() :
{
    final Token first = getToken(1);
    final String text;
    final List<String> parts;
}
{
    LOOKAHEAD(1) <DEFAULT_> { return null; }
|   LOOKAHEAD(1) text = Text() { return text; }
|   LOOKAHEAD(1) parts = QualifiedName() { return String.join(".", parts); }
|   LOOKAHEAD(1) ( <TRUE> | <FALSE> | <ON> ) { return token.kind == FALSE ? "false" : "true"; }
|   [ LOOKAHEAD(1) <MINUS> ] ( <UNSIGNED_INTEGER_LITERAL> | <DECIMAL_NUMERIC_LITERAL> )
    [ LOOKAHEAD(1) <IDENTIFIER> ] { return source.text(from(first)); }
}

SqlStatement ShowStatement() :
{
    List<String> schema = ImmutableList.of();
    final TableReference table;
    final String name;
    final SqlStatement statement;
}
{
    <SHOW>
    (
        LOOKAHEAD(1) <SCHEMAS> [ LOOKAHEAD(1) ( <FROM> | <IN> ) schema = QualifiedName() ]
        { return new SqlStatement.ShowSchemas(schema); }
    |   LOOKAHEAD(1) <TABLES> [ LOOKAHEAD(1) ( <FROM> | <IN> ) schema = QualifiedName() ]
        { return new SqlStatement.ShowTables(schema); }
    |   LOOKAHEAD(1) <COLUMNS> ( <FROM> | <IN> ) table = TableName()
        { return new SqlStatement.DescribeTable(table); }
    |   <CREATE> ( <TABLE> | <VIEW> ) table = TableName() { return new SqlStatement.ShowCreateTable(table); }
    |   LOOKAHEAD(1) <TBLPROPERTIES> table = TableName()
        { return new Maintenance.Show(Maintenance.Listing.PROPERTIES, table); }
    |   LOOKAHEAD(1) statement = ShowOfTable() { return statement; }
    |   LOOKAHEAD(1) <ALL> { return new SqlStatement.ShowProperty(null); }
    |   name = PropertyName() { return new SqlStatement.ShowProperty(name); }
    )
}

SqlStatement DescribeStatement() :
{
    final TableReference table;
    final SqlStatement.Query query;
}
{
    ( LOOKAHEAD(1) <DESCRIBE> | <DESC> )
    (
        LOOKAHEAD(1, <SELECT> | <WITH> | <LPAREN>) query = QueryStatement()
        { return new SqlStatement.DescribeQuery(query); }
    |   [ LOOKAHEAD(1) <TABLE> ] table = TableName() { return new SqlStatement.DescribeTable(table); }
    )
}

<#-- Entry points that Calcite's parser interface demands. -->

SqlNode SqlStmt() :
{
    final SqlNode query;
}
{
    query = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY) { return query; }
}

SqlNode ArrayLiteral() :
{
    final SqlNode array;
}
{
    array = ArrayValue() { return array; }
}
