<#-- Literals, names and the other things that operators work on. -->

/** A lookahead through an operand has a bound, because it may take exponential time. */
SqlNode Operand() :
{
    final Token first = getToken(1);
    final SqlNode e;
    final Constant value;
    final String text;
}
{
    LOOKAHEAD(1) value = Number() { return constant(first, value); }
|   LOOKAHEAD(1) text = Text() { return constant(first, Constant.of(text)); }
|   LOOKAHEAD(1) <BINARY_STRING_LITERAL> { return constant(first, Literals.binary(token.image)); }
|   LOOKAHEAD(1) <TRUE> { return constant(first, Constant.TRUE); }
|   LOOKAHEAD(1) <FALSE> { return constant(first, Constant.FALSE); }
|   LOOKAHEAD(1) <NULL> { return constant(first, Constant.NULL); }
|   (
        LOOKAHEAD(1) e = DynamicParam()
    |   LOOKAHEAD(1) e = Parenthesized()
    |   LOOKAHEAD(1) { tokens.enter(); } e = CaseValue() { tokens.leave(); }
    |   LOOKAHEAD(1) e = Braced()
    |   LOOKAHEAD(1, <LBRACKET>) e = ArrayValue()
    |   LOOKAHEAD(<ARRAY> ( <LBRACKET> | <LPAREN> )) e = ArrayValue()
    |   LOOKAHEAD(24, <MAP> <LBRACKET> Value() ( <COMMA> | <RBRACKET> <EOF> )) e = MapValue()
    |   LOOKAHEAD(24, <MAP> <LBRACE> ( <RBRACE> | Operand() <COLON> )) e = BracedMap()
    |   LOOKAHEAD(24, <INTERVAL> ( Text() | [ <MINUS> ] Operand() IntervalUnit() ))
        { tokens.enter(); } e = IntervalValue() { tokens.leave(); }
    |   LOOKAHEAD(Identifier() [ TimeZoneOption() ] Text()) e = TypedLiteral()
    |   LOOKAHEAD({ getToken(1).kind == DEFAULT_ && getToken(2).kind != DOT })
        <DEFAULT_> { e = node(first, new Syntax.Default(token.image)); }
    |   LOOKAHEAD(Identifier() <LPAREN> <UNSIGNED_INTEGER_LITERAL> <RPAREN> [ TimeZoneOption() ] Text())
        e = SizedLiteral()
    |   LOOKAHEAD(<NEXT> <VALUE> <FOR>) e = NextValue()
    |   e = SpecialCall()
    |   LOOKAHEAD(<IDENTIFIER> <LPAREN>, { Shorthands.takesLambda(getToken(1).image) })
        e = LambdaCall()
    |   LOOKAHEAD(FunctionName() <LPAREN>) e = FunctionCall()
    |   e = CompoundIdentifier()
    )
    { return e; }
}

/** What stands between parentheses: one query, or values. */
List<SqlNode> Elements() :
{
    final List<SqlNode> list = new ArrayList<SqlNode>();
    SqlNode e;
}
{
    e = OrderedQueryOrExpr(ExprContext.ACCEPT_ALL) { list.add(e); }
    ( LOOKAHEAD(1) <COMMA> e = Value() { list.add(e); } )*
    { return list; }
}

SqlNode Parenthesized() :
{
    final Token first;
    final List<SqlNode> list;
}
{
    first = <LPAREN> list = Elements() <RPAREN>
    { return list.size() == 1 ? list.get(0) : node(first, new Syntax.Row(list)); }
}

SqlNode CaseValue() :
{
    final Token first;
    SqlNode operand = null;
    final List<SqlNode> branches = new ArrayList<SqlNode>();
    SqlNode e;
}
{
    first = <CASE> [ LOOKAHEAD(1) operand = Value() ]
    (
        LOOKAHEAD(1) <WHEN> e = Value() { branches.add(e); }
        <THEN> e = Value() { branches.add(e); }
    )+
    ( LOOKAHEAD(1) <ELSE> e = Value() | { e = constant(token, Constant.NULL); } )
    <END>
    {
        branches.add(e);
        return operand == null
            ? operation(first, "case", branches)
            : node(first, new Syntax.SimpleCase(operand, branches));
    }
}

SqlNode ArrayValue() :
{
    final Token first = getToken(1);
    List<SqlNode> elements = ImmutableList.of();
}
{
    <ARRAY> <LPAREN> [ LOOKAHEAD(1) elements = Elements() ] <RPAREN>
    {
        return elements.size() == 1 && elements.get(0).isA(SqlKind.QUERY)
            ? node(first, new Syntax.ArrayQuery(elements.get(0)))
            : operation(first, "array", elements);
    }
|
    [ LOOKAHEAD(1) <ARRAY> ] <LBRACKET> [ LOOKAHEAD(1) elements = Expressions() ] <RBRACKET>
    { return operation(first, "array", elements); }
}

SqlNode MapValue() :
{
    final Token first;
    final List<SqlNode> entries;
}
{
    first = <MAP> <LBRACKET> entries = Expressions() <RBRACKET>
    { return operation(first, "map", entries); }
}

SqlNode BracedMap() :
{
    final Token first;
    final List<SqlNode> entries = new ArrayList<SqlNode>();
}
{
    first = <MAP> <LBRACE>
    [ LOOKAHEAD(1) AddMapEntry(entries) ( LOOKAHEAD(1) <COMMA> AddMapEntry(entries) )* ] <RBRACE>
    { return operation(first, "map", entries); }
}

void AddMapEntry(List<SqlNode> entries) :
{
    SqlNode e;
}
{
    e = Value() { entries.add(e); } <COLON> e = Value() { entries.add(e); }
}

/** A struct such as {a: 1}, or a JDBC escape. */
SqlNode Braced() :
{
    final Token first;
    final List<SqlNode> fields = new ArrayList<SqlNode>();
    final SqlNode e;
    final String kind;
    final String text;
}
{
    first = <LBRACE>
    (
        LOOKAHEAD(( Text() | Identifier() ) <COLON>)
        AddStructField(fields) ( LOOKAHEAD(1) <COMMA> AddStructField(fields) )*
        { e = operation(first, "named_struct", fields); }
    |   LOOKAHEAD({ isWord(1, "fn") }) <IDENTIFIER> e = EscapedFunction()
    |   kind = Identifier() text = Text() { e = node(first, Literals.escape(kind, text)); }
    )
    <RBRACE> { return e; }
}

void AddStructField(List<SqlNode> fields) :
{
    final String name;
    final SqlNode value;
}
{
    ( LOOKAHEAD(1) name = Text() | name = Identifier() )
    { fields.add(constant(token, Constant.of(name))); }
    <COLON> value = Value() { fields.add(value); }
}

SqlNode EscapedFunction() :
{
    final Token first = getToken(1);
    final SqlNode e;
    final DataType type;
}
{
    <CONVERT> <LPAREN> e = Value() <COMMA> type = Type() <RPAREN>
    { return node(first, new Syntax.Cast(e, type, false)); }
|
    // JDBC's LOG is the natural logarithm, where SQL's has base 10.
    <LOG> <LPAREN> e = Value() <RPAREN> { return operation(first, "ln", e); }
|
    // JDBC's LENGTH leaves out trailing blanks.
    LOOKAHEAD({ isWord(1, "length") }) <IDENTIFIER> <LPAREN> e = Value() <RPAREN>
    { return operation(first, "length", operation(first, "rtrim", e)); }
|
    e = Operand() { return e; }
}

SqlNode TypedLiteral() :
{
    final Token first = getToken(1);
    String type;
    boolean zoned = false;
    final String text;
}
{
    type = Identifier() [ LOOKAHEAD(1) zoned = TimeZoneOption() ] text = Text()
    { return node(first, Literals.typed(TypeNames.zoned(type, zoned), text)); }
}

SqlNode SizedLiteral() :
{
    final Token first = getToken(1);
    final DataType type;
    final String text;
}
{
    type = SimpleType() text = Text()
    { return node(first, new Syntax.Cast(constant(token, Constant.of(text)), type, false)); }
}

SqlNode IntervalValue() :
{
    final Token first;
    final String text;
    final SqlNode count;
    String start = null;
    String end = null;
}
{
    first = <INTERVAL>
    (
        LOOKAHEAD(1) text = Text()
        [ LOOKAHEAD(IntervalUnit()) start = IntervalUnit() [ <TO> end = IntervalUnit() ] ]
        { return node(first, Literals.interval(text, start, end)); }
    |
        count = Signed() start = IntervalUnit()
        { return operation(first, "to_interval", count, constant(token, Constant.of(start))); }
    )
}

String IntervalUnit() :
{
    final String unit;
}
{
    (
        LOOKAHEAD({ getToken(1).kind == IDENTIFIER && Literals.isUnit(getToken(1).image) })
        <IDENTIFIER> { unit = Literals.unit(token.image); }
    )
    [
        <LPAREN> <UNSIGNED_INTEGER_LITERAL> [ LOOKAHEAD(1) <COMMA> <UNSIGNED_INTEGER_LITERAL> ]
        <RPAREN>
    ]
    { return unit; }
}
