<#-- SELECT, VALUES and their clauses. -->

SqlSelect SqlSelect() :
{
    final Token first = getToken(1);
    final List<SqlNode> keywords = new ArrayList<SqlNode>();
    final List<SqlNode> items = new ArrayList<SqlNode>();
    SqlNode from = null;
    SqlNode where = null;
    SqlNodeList groupBy = null;
    SqlNode having = null;
    SqlNodeList windows = null;
    SqlNode qualify = null;
}
{
    (
        LOOKAHEAD(1) AddSelectList(keywords, items) [ LOOKAHEAD(1) <FROM> from = FromClause() ]
    |
        <FROM> from = FromClause()
        (
            LOOKAHEAD(1) AddSelectList(keywords, items)
        |   { items.add(node(first, Syntax.Star.ALL)); }
        )
    )
    [ LOOKAHEAD(1) where = Where() ]
    [ LOOKAHEAD(1) groupBy = GroupBy() ]
    [ LOOKAHEAD(1) having = Having() ]
    [ LOOKAHEAD(1) windows = Window() ]
    [ LOOKAHEAD(1) qualify = Qualify() ]
    {
        final SqlParserPos pos = from(first);
        return new SqlSelect(pos, new SqlNodeList(keywords, pos), new SqlNodeList(items, pos), from,
            where, groupBy, having, windows, qualify, null, null, null, null);
    }
}

void AddSelectList(List<SqlNode> keywords, List<SqlNode> items) :
{
    final Token first;
    List<SqlNode> distinctOn = ImmutableList.of();
}
{
    first = <SELECT>
    [
        LOOKAHEAD(1) <ALL>
    |   LOOKAHEAD(1) <DISTINCT> [ LOOKAHEAD(1) <ON> <LPAREN> distinctOn = Expressions() <RPAREN> ]
        { keywords.add(node(first, new Syntax.Distinct(distinctOn))); }
    ]
    AddSelectItem(items)
    (
        LOOKAHEAD(1) <COMMA>
        [ LOOKAHEAD({ getToken(1).kind != FROM }) AddSelectItem(items) ]
    )*
}

/** UNION BY NAME has operators of its own. */
SqlBinaryOperator BinaryQueryOperator() :
{
    final int kind;
    boolean all = false;
}
{
    ( <UNION> | <INTERSECT> | <EXCEPT> | <SET_MINUS> ) { kind = token.kind; tokens.addQuery(); }
    [ LOOKAHEAD(1) <ALL> { all = true; } | LOOKAHEAD(1) <DISTINCT> ]
    [ <BY> <NAME> { return Shorthands.unionByName(kind == UNION, all); } ]
    {
        switch (kind) {
        case UNION:
            return all ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION;
        case INTERSECT:
            return all ? SqlStdOperatorTable.INTERSECT_ALL : SqlStdOperatorTable.INTERSECT;
        default:
            return all ? SqlStdOperatorTable.EXCEPT_ALL : SqlStdOperatorTable.EXCEPT;
        }
    }
}

void AddSelectItem(List<SqlNode> items) :
{
    final Token first = getToken(1);
    List<String> qualifier = ImmutableList.of();
    final SqlNode e;
    final String text;
    final String alias;
}
{
    LOOKAHEAD([ QualifiedName() <DOT> ] <STAR>)
    [ LOOKAHEAD(1) qualifier = QualifiedName() <DOT> ] e = Star(first, qualifier) { items.add(e); }
|
    e = Value() { text = source.text(from(first)); } alias = AliasOpt()
    { items.add(node(first, new Syntax.SelectItem(e, alias, text))); }
}

SqlNode Star(Token first, List<String> qualifier) :
{
    final List<SqlNode> excluded = new ArrayList<SqlNode>();
    final List<SqlNode> replaced = new ArrayList<SqlNode>();
    SqlNode name;
}
{
    <STAR>
    [
        LOOKAHEAD(<EXCLUDE> | <EXCEPT> <LPAREN> QualifiedName() ( <COMMA> | <RPAREN> ))
        ( LOOKAHEAD(1) <EXCLUDE> | <EXCEPT> )
        (
            LOOKAHEAD(1) <LPAREN> name = CompoundIdentifier() { excluded.add(name); }
            ( LOOKAHEAD(1) <COMMA> name = CompoundIdentifier() { excluded.add(name); } )* <RPAREN>
        |   name = CompoundIdentifier() { excluded.add(name); }
        )
    ]
    [
        <REPLACE> <LPAREN> AddSelectItem(replaced)
        ( LOOKAHEAD(1) <COMMA> AddSelectItem(replaced) )* <RPAREN>
    ]
    { return node(first, new Syntax.Star(qualifier, excluded, replaced)); }
}

SqlNodeList GroupBy() :
{
    final Token first;
    final List<SqlNode> elements;
}
{
    first = <GROUP> <BY>
    (
        LOOKAHEAD(1) <ALL> { elements = ImmutableList.of(node(first, new Syntax.GroupByAll())); }
    |   elements = GroupingElementList()
    )
    { return new SqlNodeList(elements, from(first)); }
}

void AddWindowSpec(List<SqlNode> windows) :
{
    final Token first = getToken(1);
    final String name;
    final Syntax.Window window;
}
{
    name = Identifier() <AS> window = WindowDefinition()
    { windows.add(node(first, new Syntax.NamedWindow(name, window))); }
}

void AddOrderItem(List<SqlNode> items) :
{
    final Token first = getToken(1);
    final SqlNode e;
    boolean descending = false;
    boolean nullsFirst = false;
}
{
    ( LOOKAHEAD(1) <ALL> { e = node(first, new Syntax.OrderByAll()); } | e = Value() )
    [ LOOKAHEAD(1) <ASC> | LOOKAHEAD(1) <DESC> { descending = true; } ]
    [ LOOKAHEAD(1) <NULLS> ( LOOKAHEAD(1) <FIRST> { nullsFirst = true; } | <LAST> ) ]
    { items.add(node(first, new Syntax.OrderItem(e, descending, nullsFirst))); }
}

void LimitClause(Span s, SqlNode[] offsetFetch) :
{}
{
    LOOKAHEAD(1) <LIMIT> { s.add(this); }
    (
        LOOKAHEAD(1) <ALL>
    |   offsetFetch[1] = Value()
        [ LOOKAHEAD(1) <COMMA> { offsetFetch[0] = offsetFetch[1]; } offsetFetch[1] = Value() ]
    )
|
    <LBRACE> <LIMIT> { s.add(this); } offsetFetch[1] = Value()
    [ LOOKAHEAD(1) <OFFSET> offsetFetch[0] = Value() ] <RBRACE>
}

void OffsetClause(Span s, SqlNode[] offsetFetch) :
{}
{
    <OFFSET> { s.add(this); } offsetFetch[0] = Value() [ LOOKAHEAD(1) ( <ROW> | <ROWS> ) ]
}

void FetchClause(SqlNode[] offsetFetch) :
{}
{
    <FETCH> ( <FIRST> | <NEXT> )
    (
        LOOKAHEAD(( <ROW> | <ROWS> ) ( <ONLY> | <WITH> ))
        { offsetFetch[1] = constant(token, Constant.of(1)); }
    |   offsetFetch[1] = Value()
    )
    ( <ROW> | <ROWS> )
    (
        LOOKAHEAD(1) <ONLY>
    |   <WITH> <TIES> { offsetFetch[1] = node(token, new Syntax.WithTies(offsetFetch[1])); }
    )
}

SqlNode TableConstructor() :
{
    final Token first;
    final List<SqlNode> rows = new ArrayList<SqlNode>();
}
{
    first = <VALUES> AddValuesRow(rows) ( LOOKAHEAD(1) <COMMA> AddValuesRow(rows) )*
    { return SqlStdOperatorTable.VALUES.createCall(from(first), rows); }
}

/** A row without parentheses starts with a token that cannot follow a column named "values". */
void AddValuesRow(List<SqlNode> rows) :
{
    final Token first = getToken(1);
    final List<SqlNode> values;
    final SqlNode value;
}
{
    [ LOOKAHEAD(1) <ROW> ] <LPAREN> values = Elements() <RPAREN>
    { rows.add(node(first, new Syntax.Row(values))); }
|
    LOOKAHEAD({ getToken(1).kind == UNSIGNED_INTEGER_LITERAL || getToken(1).kind == QUOTED_STRING
        || getToken(1).kind == IDENTIFIER })
    value = Value() { rows.add(node(first, new Syntax.Row(ImmutableList.of(value)))); }
}
