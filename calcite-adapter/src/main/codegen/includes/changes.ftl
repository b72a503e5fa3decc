<#-- Statements that change rows, and those that delimit transactions. -->

SqlStatement.Change ChangeStatement(SqlNodeList with) :
{
    final Token first = getToken(1);
    final ChangeSyntax change;
    final List<SqlNode> items = new ArrayList<SqlNode>();
}
{
    (
        LOOKAHEAD(1) change = Insert()
    |   LOOKAHEAD(1) change = Update()
    |   LOOKAHEAD(1) change = Delete()
    |   change = Merge()
    )
    [ LOOKAHEAD(1) <RETURNING> AddSelectItem(items) ( LOOKAHEAD(1) <COMMA> AddSelectItem(items) )* ]
    {
        final io.lancejdbc.parser.Returning returning =
            items.isEmpty() ? null : new io.lancejdbc.parser.Returning.Items(items);
        final SqlNode node = node(first, new Syntax.Change(change, with, returning));
        return new SqlStatement.Change(
            change.target().table(), new SqlStatement.Query(node, source.sql(), nDynamicParams));
    }
}

ChangeSyntax.Target Target() :
{
    final TableReference table;
    final String alias;
}
{
    table = TableName() alias = AliasOpt() { return new ChangeSyntax.Target(table, alias); }
}

ChangeSyntax Insert() :
{
    final TableReference table;
    String alias = null;
    List<String> columns = null;
    final ChangeSyntax.Overriding overriding;
    SqlNode rows = null;
    ChangeSyntax.OnConflict onConflict = null;
}
{
    <INSERT> [ LOOKAHEAD(1) <OR> ( LOOKAHEAD(1) <REPLACE> | <IGNORE> )
        { onConflict = ChangeSyntax.OnConflict.ofKey(token.kind == REPLACE); } ]
    <INTO> table = TableName() [ LOOKAHEAD(1) <AS> alias = Identifier() ]
    [
        LOOKAHEAD(<LPAREN> Identifier() ( <COMMA> | <RPAREN> )) columns = NameList()
    |   LOOKAHEAD(1) <BY> <NAME> { columns = ImmutableList.of(); }
    ]
    overriding = Overriding()
    ( <DEFAULT_> <VALUES> | rows = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY) )
    [
        LOOKAHEAD(1) <ON> { Clauses.refuse(onConflict != null, "Write INSERT OR or ON CONFLICT, not both"); }
        onConflict = OnConflict()
    ]
    {
        return new ChangeSyntax.Insert(
            new ChangeSyntax.Target(table, alias), columns, overriding, rows, onConflict);
    }
}

ChangeSyntax.OnConflict OnConflict() :
{
    final List<Constraint.Part> key = new ArrayList<Constraint.Part>();
    String keyWhere = null;
    String constraint = null;
    List<ChangeSyntax.Assignment> assignments = ImmutableList.of();
    SqlNode where = null;
}
{
    <CONFLICT>
    [
        LOOKAHEAD(1) <LPAREN> AddConflictPart(key) ( LOOKAHEAD(1) <COMMA> AddConflictPart(key) )* <RPAREN>
        [ LOOKAHEAD(1) <WHERE> keyWhere = ValueText() ]
    |   LOOKAHEAD(1) <ON> <CONSTRAINT> constraint = Identifier()
    ]
    <DO>
    (
        LOOKAHEAD(1) <NOTHING>
    |   <UPDATE> assignments = Assignments() [ LOOKAHEAD(1) where = Where() ]
    )
    { return new ChangeSyntax.OnConflict(key, keyWhere, constraint, assignments, where, false); }
}

void AddConflictPart(List<Constraint.Part> key) :
{
    final String text;
}
{
    LOOKAHEAD(Identifier() ( <COMMA> | <RPAREN> )) text = Identifier()
    { key.add(new Constraint.Part(text, true)); }
|   text = ValueText() { key.add(new Constraint.Part(text, false)); }
}

List<ChangeSyntax.Assignment> Assignments() :
{
    final List<ChangeSyntax.Assignment> list = new ArrayList<ChangeSyntax.Assignment>();
}
{
    <SET> AddAssignment(list) ( LOOKAHEAD(1) <COMMA> AddAssignment(list) )* { return list; }
}

void AddAssignment(List<ChangeSyntax.Assignment> list) :
{
    final List<String> columns;
    final SqlIdentifier column;
    final SqlNode value;
}
{
    LOOKAHEAD(1) columns = NameList() <EQ> value = Value()
    { list.addAll(Clauses.assignments(columns, value)); }
|   column = CompoundIdentifier() <EQ> value = Value()
    { list.add(new ChangeSyntax.Assignment(column.names, value)); }
}

ChangeSyntax Update() :
{
    final ChangeSyntax.Target target;
    final List<ChangeSyntax.Assignment> assignments;
    SqlNode from = null;
    SqlNode where = null;
}
{
    <UPDATE> target = Target() assignments = Assignments()
    [ LOOKAHEAD(1) <FROM> from = FromClause() ] [ LOOKAHEAD(1) where = Where() ]
    { return new ChangeSyntax.Update(target, assignments, from, where); }
}

ChangeSyntax Delete() :
{
    final ChangeSyntax.Target target;
    SqlNode using = null;
    SqlNode where = null;
}
{
    <DELETE> <FROM> target = Target()
    [ LOOKAHEAD(1) <USING> using = FromClause() ] [ LOOKAHEAD(1) where = Where() ]
    { return new ChangeSyntax.Delete(target, using, where); }
}

ChangeSyntax Merge() :
{
    final ChangeSyntax.Target target;
    final SqlNode from;
    final SqlNode condition;
    final List<ChangeSyntax.When> clauses = new ArrayList<ChangeSyntax.When>();
}
{
    <MERGE> [ LOOKAHEAD(1) <INTO> ] target = Target() <USING> from = JoinedTable()
    <ON> condition = Value() ( LOOKAHEAD(1) AddWhen(clauses) )+
    { return new ChangeSyntax.Merge(target, from, condition, clauses); }
}

void AddWhen(List<ChangeSyntax.When> clauses) :
{
    ChangeSyntax.Match match = ChangeSyntax.Match.BOTH;
    SqlNode condition = null;
    final ChangeSyntax.Action action;
    List<ChangeSyntax.Assignment> assignments = ImmutableList.of();
    List<String> columns = null;
    ChangeSyntax.Overriding overriding = ChangeSyntax.Overriding.NONE;
    List<SqlNode> values = ImmutableList.of();
}
{
    <WHEN>
    (
        LOOKAHEAD(1) <MATCHED>
    |   <NOT> <MATCHED> { match = ChangeSyntax.Match.SOURCE_ONLY; }
        [
            LOOKAHEAD(1) <BY>
            ( LOOKAHEAD(1) <SOURCE> { match = ChangeSyntax.Match.TARGET_ONLY; } | <TARGET> )
        ]
    )
    [ LOOKAHEAD(1) <AND> condition = Value() ] <THEN>
    (
        LOOKAHEAD(1) <UPDATE> { action = ChangeSyntax.Action.UPDATE; }
        ( LOOKAHEAD(2) <SET> <STAR> { values = null; } | assignments = Assignments() )
    |   LOOKAHEAD(1) <DELETE> { action = ChangeSyntax.Action.DELETE; }
    |   LOOKAHEAD(1) <DO> <NOTHING> { action = ChangeSyntax.Action.NOTHING; }
    |   <INSERT> [ LOOKAHEAD(1) columns = NameList() ] { action = ChangeSyntax.Action.INSERT; }
        overriding = Overriding()
        (
            LOOKAHEAD(1) <DEFAULT_> <VALUES>
        |   LOOKAHEAD(1) <STAR>
            { Clauses.refuse(columns != null, "INSERT * takes no column list"); values = null; }
        |   <VALUES> <LPAREN> values = Expressions() <RPAREN>
        )
    )
    {
        clauses.add(new ChangeSyntax.When(match, condition, action, assignments, columns, overriding,
            values == null ? ImmutableList.<SqlNode>of() : values, values == null));
    }
}

SqlStatement CopyStatement() :
{
    TableReference table = null;
    List<String> columns = null;
    SqlStatement.Query query = null;
    final boolean into;
    final String path;
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
}
{
    <COPY>
    (
        LOOKAHEAD(1) <LPAREN> query = QueryStatement() <RPAREN> <TO>
    |   table = TableName() [ LOOKAHEAD(1) columns = NameList() ] ( LOOKAHEAD(1) <FROM> | <TO> )
    )
    { into = token.kind == FROM; } path = Text()
    [ LOOKAHEAD(1) <WITH> ]
    ( LOOKAHEAD(1) AddOptions(settings) | ( LOOKAHEAD(1) AddBareOption(settings) )* )
    {
        if (into) {
            return new SqlStatement.CopyFrom(table, columns, path, settings);
        }
        return new SqlStatement.CopyTo(
            query != null ? query : Clauses.selectFrom(table, columns), path, settings);
    }
}

/** An option in PostgreSQL's older spelling: DELIMITER ';' CSV HEADER. */
void AddBareOption(java.util.Map<String, String> settings) :
{
    final String key;
    String value = "true";
}
{
    ( LOOKAHEAD(1) <NULL> { key = token.image; } | key = PropertyName() )
    [ LOOKAHEAD(1) [ LOOKAHEAD(1) <AS> ] value = Text() ]
    {
        final boolean format = key.equalsIgnoreCase("csv");
        Clauses.addOption(settings, format ? "format" : key, format ? key : value);
    }
}
