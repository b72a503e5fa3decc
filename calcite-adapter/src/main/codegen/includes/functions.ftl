<#-- Function calls, and windows. -->

SqlNode FunctionCall() :
{
    final Token first = getToken(1);
    final String name;
    List<SqlNode> arguments = ImmutableList.of();
    boolean distinct = false;
    boolean star = false;
    boolean ignoreNulls = false;
    boolean withinGroup = false;
    List<SqlNode> orderBy = ImmutableList.of();
    SqlNode filter = null;
    Syntax.Window window = null;
    final String windowName;
    final String unit;
}
{
    name = FunctionName() <LPAREN>
    [
        LOOKAHEAD(1) <STAR> { star = true; }
    |
        LOOKAHEAD(1) [ LOOKAHEAD(1) <DISTINCT> { distinct = true; } | LOOKAHEAD(1) <ALL> ]
        arguments = Arguments()
        [ LOOKAHEAD(1) ignoreNulls = NullsOption() ]
        [ LOOKAHEAD(1) orderBy = OrderBy(true) ]
    ]
    [
        LOOKAHEAD(1) <TO> unit = Identifier() <RPAREN>
        { return node(first, Clauses.floorTo(name, arguments, unit)); }
    ]
    <RPAREN>
    [ LOOKAHEAD(NullsOption() ( <OVER> | <FILTER> )) ignoreNulls = NullsOption() ]
    [ <WITHIN> <GROUP> <LPAREN> orderBy = OrderBy(true) <RPAREN> { withinGroup = true; } ]
    [ <FILTER> <LPAREN> [ LOOKAHEAD(1) <WHERE> ] filter = Value() <RPAREN> ]
    [
        <OVER>
        (
            LOOKAHEAD(1) window = WindowDefinition()
        |   windowName = Identifier()
            { window = new Syntax.Window(windowName, ImmutableList.<SqlNode>of(), ImmutableList.<SqlNode>of(), null); }
        )
    ]
    {
        return node(first, new Syntax.FunctionCall(name.toLowerCase(Locale.ROOT), arguments, star,
            distinct, ignoreNulls, orderBy, withinGroup, filter, window));
    }
}

/** Tools that write for PostgreSQL qualify its built-in functions. */
String FunctionName() :
{
    final String name;
}
{
    [ LOOKAHEAD(<IDENTIFIER> <DOT>, { isWord(1, "pg_catalog") }) <IDENTIFIER> <DOT> ]
    name = Identifier() { return name; }
}

/** An arrow starts a lambda only where a function takes one; elsewhere it reads JSON. */
SqlNode LambdaCall() :
{
    final Token first = getToken(1);
    final SqlNode array;
    final List<String> names;
    final String name;
    final SqlNode body;
}
{
    <IDENTIFIER> <LPAREN> array = Value() <COMMA>
    ( LOOKAHEAD(1) names = NameList() | name = Identifier() { names = ImmutableList.of(name); } )
    <LAMBDA> body = Value() <RPAREN>
    { return node(first, Shorthands.lambdaCall(first.image, array, names, body)); }
}

boolean NullsOption() :
{}
{
    LOOKAHEAD(1) <IGNORE> <NULLS> { return true; }
|   <RESPECT> <NULLS> { return false; }
}

List<SqlNode> Arguments() :
{
    final List<SqlNode> list = new ArrayList<SqlNode>();
}
{
    AddArgument(list) ( LOOKAHEAD(1) <COMMA> AddArgument(list) )* { return list; }
}

void AddArgument(List<SqlNode> list) :
{
    final Token first = getToken(1);
    final String name;
    SqlNode e;
}
{
    LOOKAHEAD(Identifier() ( <NAMED_ARGUMENT_ASSIGNMENT> | <COLON_EQ> ))
    name = Identifier() ( <NAMED_ARGUMENT_ASSIGNMENT> | <COLON_EQ> ) e = Value()
    { list.add(node(first, new Syntax.NamedArgument(name, e))); }
|
    e = Value() { list.add(e); }
}

/** The functions whose arguments the standard separates by words. */
SqlNode SpecialCall() :
{
    final Token first = getToken(1);
    final List<SqlNode> arguments = new ArrayList<SqlNode>();
    final List<SqlNode> values;
    final String unit;
    String name = null;
    SqlNode e;
}
{
    ( <CAST> | <TRY_CAST> | <SAFE_CAST> ) <LPAREN> e = Value() <AS> e = CastTo(first, e, first.kind != CAST) <RPAREN>
    { return e; }
|
    <EXISTS> <LPAREN> e = OrderedQueryOrExpr(ExprContext.ACCEPT_QUERY) <RPAREN>
    { return node(first, new Syntax.Exists(e)); }
|
    <ROW> <LPAREN> values = Expressions() <RPAREN> { return node(first, new Syntax.Row(values)); }
|
    <EXTRACT> <LPAREN> ( LOOKAHEAD(1) unit = Text() | unit = Identifier() )
    <FROM> e = Value() <RPAREN>
    { return operation(first, "extract", constant(first, Constant.of(unit)), e); }
|
    <POSITION> <LPAREN> e = Concatenation() { arguments.add(e); }
    ( LOOKAHEAD(1) <IN> | <COMMA> ) AddArgument(arguments)
    [ LOOKAHEAD(1) ( <FROM> | <COMMA> ) AddArgument(arguments) ] <RPAREN>
    { return operation(first, "position", arguments); }
|
    ( <SUBSTRING> | <OVERLAY> ) { name = lastWord(); } <LPAREN> AddArgument(arguments)
    [ LOOKAHEAD(1) <PLACING> AddArgument(arguments) ]
    (
        LOOKAHEAD(1) <FOR> { arguments.add(constant(token, Constant.of(1))); } AddArgument(arguments)
    |   LOOKAHEAD(1) <FROM> AddArgument(arguments) [ LOOKAHEAD(1) <FOR> AddArgument(arguments) ]
    |   ( LOOKAHEAD(1) <COMMA> AddArgument(arguments) )+
    )
    <RPAREN> { return operation(first, name, arguments); }
|
    <TRIM> <LPAREN> { name = "trim"; }
    [
        LOOKAHEAD(2, ( <BOTH> | <LEADING> | <TRAILING> ) ( <FROM> | Operand() ))
        ( <BOTH> | <LEADING> { name = "ltrim"; } | <TRAILING> { name = "rtrim"; } )
    ]
    [ LOOKAHEAD(1) <FROM> ] AddArgument(arguments)
    [
        LOOKAHEAD(1) <FROM> e = Value() { arguments.add(0, e); }
    |   LOOKAHEAD(1) <COMMA> AddArgument(arguments)
    ]
    <RPAREN> { return operation(first, name, arguments); }
|
    e = JsonCall() { return e; }
}

SqlNode JsonCall() :
{
    final Token first = getToken(1);
    final List<SqlNode> arguments = new ArrayList<SqlNode>();
    boolean absent = false;
    DataType type = null;
    String wrapper = "without";
    SqlNode e;
}
{
    <JSON_OBJECT> <LPAREN>
    [ LOOKAHEAD(1) AddJsonMember(arguments) ( LOOKAHEAD(1) <COMMA> AddJsonMember(arguments) )* ]
    [ LOOKAHEAD(1) absent = AbsentOption() ] <RPAREN>
    { return operation(first, absent ? "json_object_absent" : "json_object", arguments); }
|
    <JSON_ARRAY> <LPAREN>
    [ LOOKAHEAD(1) AddArgument(arguments) ( LOOKAHEAD(1) <COMMA> AddArgument(arguments) )* ]
    [ LOOKAHEAD(1) absent = AbsentOption() ] <RPAREN>
    { return operation(first, absent ? "json_array_absent" : "json_array", arguments); }
|
    <JSON_VALUE> <LPAREN> AddArgument(arguments) <COMMA> AddArgument(arguments)
    [ LOOKAHEAD(1) <RETURNING> type = Type() ] ( <NULL> <ON> ( <EMPTY> | <ERROR> ) )* <RPAREN>
    {
        e = operation(first, "json_value", arguments);
        return type == null ? e : node(first, new Syntax.Cast(e, type, true));
    }
|
    <JSON_QUERY> <LPAREN> AddArgument(arguments) <COMMA> AddArgument(arguments)
    [
        LOOKAHEAD(1)
        (
            LOOKAHEAD(1) <WITHOUT>
        |   <WITH> { wrapper = "unconditional"; }
            [ LOOKAHEAD(1) ( <CONDITIONAL> | <UNCONDITIONAL> ) { wrapper = lastWord(); } ]
        )
        [ LOOKAHEAD(1) <ARRAY> ] <WRAPPER>
    ]
    ( <NULL> <ON> ( <EMPTY> | <ERROR> ) )* <RPAREN>
    {
        arguments.add(constant(first, Constant.of(wrapper)));
        return operation(first, "json_query", arguments);
    }
}

void AddJsonMember(List<SqlNode> arguments) :
{}
{
    [ LOOKAHEAD(24, <KEY> Operand() <VALUE>) <KEY> ] AddArgument(arguments)
    [ LOOKAHEAD(1) ( <VALUE> | <COLON> | <COMMA> ) AddArgument(arguments) ]
}

boolean AbsentOption() :
{}
{
    LOOKAHEAD(1) <ABSENT> <ON> <NULL> { return true; }
|   <NULL> <ON> <NULL> { return false; }
}

Syntax.Window WindowDefinition() :
{
    String base = null;
    List<SqlNode> partitionBy = ImmutableList.of();
    List<SqlNode> orderBy = ImmutableList.of();
    Syntax.WindowFrame frame = null;
}
{
    <LPAREN>
    [
        LOOKAHEAD(Identifier() ( <RPAREN> | <PARTITION> | <ORDER> | <ROWS> | <RANGE> | <GROUPS> ))
        base = Identifier()
    ]
    [ LOOKAHEAD(1) <PARTITION> <BY> partitionBy = Expressions() ]
    [ LOOKAHEAD(1) orderBy = OrderBy(true) ]
    [ LOOKAHEAD(1) frame = WindowFrame() ]
    <RPAREN> { return new Syntax.Window(base, partitionBy, orderBy, frame); }
}

Syntax.WindowFrame WindowFrame() :
{
    final Frame.Unit unit;
    final Syntax.Bound start;
    Syntax.Bound end = new Syntax.Bound(FrameBound.Kind.CURRENT_ROW, null);
    Frame.Exclusion exclusion = Frame.Exclusion.NO_OTHERS;
}
{
    ( <ROWS> | <RANGE> | <GROUPS> )
    { unit = Frame.Unit.valueOf(token.image.toUpperCase(Locale.ROOT)); }
    ( LOOKAHEAD(1) <BETWEEN> start = Bound() <AND> end = Bound() | start = Bound() )
    [
        LOOKAHEAD(1) <EXCLUDE>
        (
            <CURRENT> <ROW> { exclusion = Frame.Exclusion.CURRENT_ROW; }
        |   <GROUP> { exclusion = Frame.Exclusion.GROUP; }
        |   <TIES> { exclusion = Frame.Exclusion.TIES; }
        |   <NO> <OTHERS>
        )
    ]
    { return new Syntax.WindowFrame(unit, start, end, exclusion); }
}

Syntax.Bound Bound() :
{
    final SqlNode offset;
}
{
    <CURRENT> <ROW> { return new Syntax.Bound(FrameBound.Kind.CURRENT_ROW, null); }
|   <UNBOUNDED> <PRECEDING> { return new Syntax.Bound(FrameBound.Kind.UNBOUNDED_PRECEDING, null); }
|   <UNBOUNDED> <FOLLOWING> { return new Syntax.Bound(FrameBound.Kind.UNBOUNDED_FOLLOWING, null); }
|   offset = Concatenation()
    (
        LOOKAHEAD(1) <PRECEDING> { return new Syntax.Bound(FrameBound.Kind.PRECEDING, offset); }
    |   <FOLLOWING> { return new Syntax.Bound(FrameBound.Kind.FOLLOWING, offset); }
    )
}
