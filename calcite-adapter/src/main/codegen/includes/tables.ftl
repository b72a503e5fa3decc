<#-- The FROM clause. -->

/** A comma binds more loosely than JOIN, which decides the rows of a right or full join. */
SqlNode FromClause() :
{
    SqlNode left;
    SqlNode right;
}
{
    left = JoinedTable()
    (
        LOOKAHEAD(1) <COMMA> right = JoinedTable()
        {
            tokens.addLevel();
            final SqlParserPos pos = right.getParserPosition();
            left = new SqlJoin(pos, left, SqlLiteral.createBoolean(false, pos),
                JoinType.COMMA.symbol(pos), right, JoinConditionType.NONE.symbol(pos), null);
        }
    )*
    { return left; }
}

SqlNode JoinedTable() :
{
    SqlNode table;
}
{
    table = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN) ( LOOKAHEAD(1) table = JoinTable(table) )*
    { return table; }
}

/** In "a JOIN b JOIN c ON x ON y", the first join still needs a condition, so it takes both. */
SqlNode JoinTable(SqlNode left) :
{
    final SqlLiteral natural;
    final SqlLiteral type;
    SqlNode right;
    JoinConditionType conditionType = JoinConditionType.NONE;
    SqlNode condition = null;
}
{
    natural = Natural() type = JoinType() right = TableRef1(ExprContext.ACCEPT_QUERY_OR_JOIN)
    {
        final SqlParserPos pos = type.getParserPosition();
        if (natural.booleanValue() || type.getValue() == JoinType.CROSS) {
            return new SqlJoin(pos, left, natural, type, right, conditionType.symbol(pos), null);
        }
    }
    ( LOOKAHEAD(1) { tokens.enter(); } right = JoinTable(right) { tokens.leave(); } )*
    [
        LOOKAHEAD(1) <ON> condition = Value() { conditionType = JoinConditionType.ON; }
    |   LOOKAHEAD(1) <USING> condition = ParenthesizedSimpleIdentifierList()
        { conditionType = JoinConditionType.USING; }
    ]
    {
        return new SqlJoin(pos, left, natural, type, right, conditionType.symbol(pos), condition);
    }
}

SqlLiteral JoinType() :
{
    JoinType type = JoinType.INNER;
}
{
    [
        LOOKAHEAD(1) <INNER>
    |   LOOKAHEAD(1) <CROSS> { type = JoinType.CROSS; }
    |   [ LOOKAHEAD(1) <LEFT> ]
        ( <SEMI> { type = JoinType.LEFT_SEMI_JOIN; } | <ANTI> { type = JoinType.LEFT_ANTI_JOIN; } )
    |   LOOKAHEAD(1)
        (
            <LEFT> { type = JoinType.LEFT; }
        |   <RIGHT> { type = JoinType.RIGHT; }
        |   <FULL> { type = JoinType.FULL; }
        )
        [ LOOKAHEAD(1) <OUTER> ]
    ]
    <JOIN> { return type.symbol(getPos()); }
}

SqlNode ExprOrJoinOrOrderedQuery(ExprContext exprContext) :
{
    SqlNode e;
    final List<Object> terms = new ArrayList<Object>();
}
{
    (
        e = Query(exprContext)
    |   e = JoinedTable() { terms.add(e); } ( AddSetOpQuery(terms, exprContext) )*
        { e = SqlParserUtil.toTree(terms); }
    )
    e = OrderByLimitOpt(e) { return e; }
}

SqlNode TableRef3(ExprContext exprContext, boolean lateral) :
{
    final Token first = getToken(1);
    SqlNode table;
    final TableReference name;
    Syntax.AsOf version = null;
    final String alias;
    List<String> columns = ImmutableList.of();
}
{
    [ LOOKAHEAD(1) <LATERAL> { lateral = true; } ]
    (
        LOOKAHEAD(1) table = ParenthesizedExpression(exprContext)
    |   LOOKAHEAD(1) <TABLE> <LPAREN> table = TableFunction() <RPAREN>
    |   LOOKAHEAD(1) <LBRACE> Word("oj") table = JoinedTable() <RBRACE>
    |   LOOKAHEAD(Identifier() <LPAREN>) table = TableFunction()
    |   name = TableName()
        [
            LOOKAHEAD([ <FOR> ] ( <VERSION> | <TIMESTAMP> | <SYSTEM_TIME> ) <AS> <OF>)
            version = AsOf()
        ]
        { table = node(first, new Syntax.Table(name, version)); }
    )
    alias = AliasOpt()
    [ LOOKAHEAD(<LPAREN>, { getToken(0).kind != RPAREN }) columns = NameList() ]
    {
        if (alias != null || lateral) {
            table = node(first, new Syntax.Aliased(table, alias, columns, lateral));
        }
    }
    [ LOOKAHEAD(1) table = Sample(first, table) ]
    { return table; }
}

TableReference TableName() :
{
    final String path;
    final List<String> parts;
}
{
    LOOKAHEAD(1) path = Text() { return new TableReference.Located(path); }
|   parts = QualifiedName() { return new TableReference.Named(parts); }
}

SqlNode TableFunction() :
{
    final Token first = getToken(1);
    final String name;
    List<SqlNode> arguments = ImmutableList.of();
    boolean ordinality = false;
    final Syntax.AsOf version;
}
{
    name = Identifier() <LPAREN> [ LOOKAHEAD(1) arguments = Arguments() ] <RPAREN>
    [ <WITH> <ORDINALITY> { ordinality = true; } ]
    [
        LOOKAHEAD([ <FOR> ] ( <VERSION> | <TIMESTAMP> | <SYSTEM_TIME> ) <AS> <OF>)
        version = AsOf()
        {
            arguments = new ArrayList<SqlNode>(arguments);
            arguments.add(node(first, new Syntax.NamedArgument(
                version.time() ? "timestamp" : "version", version.point())));
        }
    ]
    {
        // A search takes its filter as text.
        tokens.markComplex();
        return node(first,
            new Syntax.TableFunction(name.toLowerCase(Locale.ROOT), arguments, ordinality));
    }
}

SqlNode Sample(Token first, SqlNode table) :
{
    final SqlNode percent;
}
{
    <TABLESAMPLE> ( <BERNOULLI> | <SYSTEM> ) <LPAREN> percent = Value() <RPAREN>
    { return node(first, new Syntax.Sample(table, percent)); }
}

/** A word that needs no keyword, because nothing else can stand in its place. */
JAVACODE void Word(String word) {
    if (!isWord(1, word)) {
        throw generateParseException();
    }
    getNextToken();
}
