<#-- Operators, from the loosest to the tightest, with PostgreSQL's precedence. -->

SqlNode Expression(ExprContext exprContext) :
{
    final SqlNode e;
}
{
    e = Value() { return e; }
}

List<SqlNode> Expressions() :
{
    final List<SqlNode> list = new ArrayList<SqlNode>();
    SqlNode e;
}
{
    e = Value() { list.add(e); } ( LOOKAHEAD(1) <COMMA> e = Value() { list.add(e); } )*
    { return list; }
}

/** AND and OR collect flat lists, so that thousands of terms need no deep tree. */
SqlNode Value() :
{
    final Token first = getToken(1);
    final List<SqlNode> terms = new ArrayList<SqlNode>(1);
    SqlNode e;
}
{
    e = Conjunction() { terms.add(e); } ( LOOKAHEAD(1) <OR> e = Conjunction() { terms.add(e); } )*
    { return terms.size() == 1 ? e : operation(first, "or", terms); }
}

SqlNode Conjunction() :
{
    final Token first = getToken(1);
    final List<SqlNode> terms = new ArrayList<SqlNode>(1);
    SqlNode e;
}
{
    e = Negation() { terms.add(e); } ( LOOKAHEAD(1) <AND> e = Negation() { terms.add(e); } )*
    { return terms.size() == 1 ? e : operation(first, "and", terms); }
}

SqlNode Negation() :
{
    final Token first = getToken(1);
    SqlNode e;
}
{
    LOOKAHEAD(1) <NOT> { tokens.enter(); } e = Negation()
    { tokens.leave(); return operation(first, "not", e); }
|
    e = Membership()
    (
        LOOKAHEAD(1) e = Comparison(first, e)
    |   LOOKAHEAD(1) e = IsTest(first, e)
    )*
    { return e; }
}

SqlNode IsTest(Token first, SqlNode e) :
{
    boolean not = false;
    String kind = "value";
    final SqlNode other;
}
{
    LOOKAHEAD(1) <ISNULL> { return operation(first, "is_null", e); }
|   LOOKAHEAD(1) <NOTNULL> { return operation(first, "is_not_null", e); }
|   <IS> [ LOOKAHEAD(1) <NOT> { not = true; } ]
    (
        LOOKAHEAD(1) ( <NULL> | <UNKNOWN> )
        { return operation(first, not ? "is_not_null" : "is_null", e); }
    |   LOOKAHEAD(1) ( <TRUE> | <FALSE> )
        { return operation(first, (not ? "is_not_" : "is_") + lastWord(), e); }
    |   LOOKAHEAD(1) <DISTINCT> <FROM> other = Membership()
        { return operation(first, not ? "is_not_distinct_from" : "is_distinct_from", e, other); }
    |   <JSON> [ LOOKAHEAD(1) ( <VALUE> | <OBJECT> | <ARRAY> | <SCALAR> ) { kind = lastWord(); } ]
        {
            return negatedIf(not, first,
                operation(first, "is_json", e, constant(first, Constant.of(kind))));
        }
    )
}

SqlNode Comparison(Token first, SqlNode left) :
{
    final String name;
    final boolean all;
    final SqlNode right;
}
{
    (
        LOOKAHEAD(1) ( <EQ> | <DOUBLE_EQ> ) { name = "="; }
    |   LOOKAHEAD(1) ( <NE> | <NE2> ) { name = "<>"; }
    |   ( <LT> | <LE> | <GT> | <GE> ) { name = token.image; }
    )
    (
        ( <ANY> | <SOME> | <ALL> ) { all = token.kind == ALL; }
        <LPAREN> right = OrderedQueryOrExpr(ExprContext.ACCEPT_ALL) <RPAREN>
        { return node(first, new Syntax.Quantified(left, name, all, right)); }
    |
        right = Membership() { return operation(first, name, left, right); }
    )
}

SqlNode Membership() :
{
    final Token first = getToken(1);
    boolean not = false;
    SqlNode e;
    final SqlNode other;
}
{
    e = Concatenation()
    [
        [ LOOKAHEAD(1) <NOT> { not = true; } ]
        (
            LOOKAHEAD(1) e = InTest(first, e)
        |   LOOKAHEAD(1) e = BetweenTest(first, e)
        |   LOOKAHEAD(1) <OVERLAPS> other = Parenthesized()
            { e = operation(first, "overlaps", e, other); }
        |   e = PatternTest(first, e, not)
        )
    ]
    { return negatedIf(not, first, e); }
}

SqlNode InTest(Token first, SqlNode e) :
{
    List<SqlNode> values = ImmutableList.of();
    final SqlNode array;
}
{
    <IN>
    [
        LOOKAHEAD({ getToken(1).kind != LPAREN }) array = Concatenation()
        { return node(first, new Syntax.Quantified(e, "=", false, array)); }
    ]
    <LPAREN> [ LOOKAHEAD(1) values = Elements() ] <RPAREN>
    {
        return values.size() == 1 && values.get(0).isA(SqlKind.QUERY)
            ? node(first, new Syntax.Quantified(e, "=", false, values.get(0)))
            : node(first, new Syntax.InList(e, values));
    }
}

SqlNode BetweenTest(Token first, SqlNode e) :
{
    boolean symmetric = false;
    final SqlNode low;
    final SqlNode high;
}
{
    <BETWEEN> [ LOOKAHEAD(1) <SYMMETRIC> { symmetric = true; } | LOOKAHEAD(1) <ASYMMETRIC> ]
    low = Concatenation() <AND> high = Concatenation()
    { return node(first, new Syntax.Between(e, low, high, symmetric)); }
}

SqlNode PatternTest(Token first, SqlNode e, boolean negated) :
{
    final String name;
    final boolean all;
    final List<SqlNode> patterns;
    final List<SqlNode> arguments = startList(e);
}
{
    (
        LOOKAHEAD(1) ( <LIKE> | <ILIKE> ) { name = lastWord(); }
    |   LOOKAHEAD(1) <RLIKE> { name = "regexp_like"; }
    |   <SIMILAR> <TO> { name = "similar_to"; }
    )
    [
        // The caller negates the whole, and NOT LIKE ANY is the negation of LIKE ALL.
        ( <ANY> | <SOME> | <ALL> ) { all = (token.kind == ALL) != negated; }
        <LPAREN> patterns = Elements() <RPAREN>
        { return node(first, Shorthands.quantifiedPattern(name, e, all, patterns)); }
    ]
    e = Concatenation() { arguments.add(e); }
    [
        <ESCAPE> e = Concatenation() { arguments.add(e); }
    |   <LBRACE> <ESCAPE> e = Concatenation() <RBRACE> { arguments.add(e); }
    ]
    { return operation(first, name, arguments); }
}

SqlNode Concatenation() :
{
    final Token first = getToken(1);
    SqlNode e;
    SqlNode right;
    String symbol;
}
{
    e = Sum()
    (
        LOOKAHEAD(1)
        (
            <CONCAT> | <AMPERSAND> | <VERTICAL_BAR> | <LEFTSHIFT> | <RIGHTSHIFT> | <LAMBDA>
        |   <LONG_ARROW> | <REGEX_OPERATOR> | <COLLECTION_OPERATOR> | <OTHER_OPERATOR>
        )
        { symbol = token.image; } right = Sum() { e = operation(first, symbol, e, right); }
    |   LOOKAHEAD(1) symbol = ExistenceOperator() right = Sum()
        { e = operation(first, symbol, e, right); }
    )*
    { return e; }
}

/**
 * After an operand a question mark is no parameter. PostgreSQL's driver needs it doubled. These are
 * no tokens of their own, because a parameter may stand before a bar or an ampersand.
 */
String ExistenceOperator() :
{}
{
    <HOOK> { tokens.addLevel(); }
    [
        LOOKAHEAD({
            getToken(1).kind == HOOK
                && getToken(1).beginLine == getToken(0).beginLine
                && getToken(1).beginColumn == getToken(0).beginColumn + 1
        })
        <HOOK>
    ]
    [ LOOKAHEAD(1) ( <VERTICAL_BAR> | <AMPERSAND> ) { return "?" + token.image; } ]
    { return "?"; }
}

SqlNode Sum() :
{
    final Token first = getToken(1);
    SqlNode e;
    SqlNode right;
    String symbol;
}
{
    e = Product()
    (
        LOOKAHEAD(1) ( <PLUS> | <MINUS> ) { symbol = token.image; }
        right = Product() { e = operation(first, symbol, e, right); }
    )*
    { return e; }
}

SqlNode Product() :
{
    final Token first = getToken(1);
    SqlNode e;
    SqlNode right;
    String symbol;
}
{
    e = Power()
    (
        LOOKAHEAD(1) ( <STAR> | <SLASH> | <DOUBLE_SLASH> | <PERCENT_REMAINDER> )
        { symbol = token.kind == DOUBLE_SLASH ? "/" : token.image; }
        right = Power() { e = operation(first, symbol, e, right); }
    )*
    { return e; }
}

SqlNode Power() :
{
    final Token first = getToken(1);
    SqlNode e;
    SqlNode right;
}
{
    e = Signed()
    (
        LOOKAHEAD(1) ( <CARET> | <DOUBLE_STAR> ) right = Signed()
        { e = operation(first, "^", e, right); }
    |   <AT> <TIME> <ZONE> right = Signed() { e = operation(first, "at_time_zone", e, right); }
    )*
    { return e; }
}

SqlNode Signed() :
{
    final Token first = getToken(1);
    SqlNode e;
}
{
    LOOKAHEAD(1) ( <MINUS> | <PLUS> | <REGEX_OPERATOR> ) { tokens.enter(); } e = Signed()
    {
        tokens.leave();
        return first.kind == MINUS
            ? node(first, Literals.negate(e))
            : operation(first, first.kind == PLUS ? "plus" : "prefix " + first.image, e);
    }
|   e = Operand() ( LOOKAHEAD(1) e = Postfix(first, e) )* { return e; }
}

SqlNode Postfix(Token first, SqlNode e) :
{
    final String name;
    SqlNode low = null;
    SqlNode high = null;
    boolean slice = false;
}
{
    LOOKAHEAD(1) <DOUBLE_COLON> e = CastTo(first, e, false) { return e; }
|   LOOKAHEAD(1) <COLLATE> name = Label() { return Shorthands.collated(e, name); }
|   LOOKAHEAD(1) <DOT> name = Label()
    { return operation(first, "field", e, constant(token, Constant.of(name))); }
|   <LBRACKET>
    (
        LOOKAHEAD(1) <COLON> { slice = true; } [ LOOKAHEAD(1) high = Value() ]
    |   low = Value() [ LOOKAHEAD(1) <COLON> { slice = true; } [ LOOKAHEAD(1) high = Value() ] ]
    )
    <RBRACKET>
    {
        if (!slice) {
            return operation(first, "item", e, low);
        }
        return operation(first, "array_slice", e,
            low == null ? constant(token, Constant.of(1)) : low,
            high == null ? constant(token, Constant.of(Integer.MAX_VALUE)) : high);
    }
}
