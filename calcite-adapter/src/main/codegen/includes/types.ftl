<#-- Type names. TypeNames knows the words; these productions know the shapes. -->

DataType Type() :
{
    DataType type;
    final DataType value;
    final List<StructField> fields = new ArrayList<StructField>();
    String unit = "day";
}
{
    { tokens.enter(); }
    (
        ( <ROW> | <STRUCT> ) <LPAREN> AddFieldType(fields)
        ( LOOKAHEAD(1) <COMMA> AddFieldType(fields) )* <RPAREN> { type = TypeNames.struct(fields); }
    |   <MAP> <LPAREN> type = Type() <COMMA> value = Type() <RPAREN> { type = DataType.map(type, value); }
    |   <MAP> <LT> type = Type() <COMMA> value = Type() <GT> { type = DataType.map(type, value); }
    |   <ARRAY> <LT> type = Type() <GT> { type = DataType.array(type); }
    |   <INTERVAL> unit = IntervalUnit() [ <TO> IntervalUnit() ] { type = TypeNames.interval(unit); }
    |   type = SimpleType()
    )
    (
        LOOKAHEAD(1) <ARRAY> { type = DataType.array(type); }
    |   <LBRACKET> <RBRACKET> { type = DataType.array(type); }
    |   <LBRACKET> <UNSIGNED_INTEGER_LITERAL> { type = TypeNames.sizedArray(type, token.image); } <RBRACKET>
    )*
    { tokens.leave(); return type; }
}

/** Reads the type of a cast. Some of PostgreSQL's exist only there, since no column has them. */
SqlNode CastTo(Token first, SqlNode e, boolean safe) :
{
    final DataType type;
    final SqlNode bits;
}
{
    LOOKAHEAD({ isWord(1, "bit") && getToken(2).kind == LPAREN })
    <IDENTIFIER> <LPAREN> bits = Value() <RPAREN>
    {
        if (safe) {
            throw SqlState.NOT_SUPPORTED.error("TRY_CAST cannot give BIT(n); use CAST");
        }
        return operation(first, "to_bits", e, bits);
    }
|   LOOKAHEAD({ isWord(1, "regclass") }) <IDENTIFIER>
    { return node(first, new Syntax.Cast(e, DataType.VARCHAR, safe)); }
|   type = Type()
    {
        e = node(first, safe ? new Syntax.Cast(e, type, true) : Literals.cast(e, type));
        return !safe && isWord(0, "halfvec") ? operation(first, "to_halfvec", e) : e;
    }
}

void AddFieldType(List<StructField> fields) :
{
    final String name;
    final DataType type;
}
{
    name = Label() type = Type() { fields.add(new StructField(name, type)); }
}

DataType SimpleType() :
{
    String name;
    final List<String> arguments = new ArrayList<String>();
    boolean zoned = false;
}
{
    name = Identifier() [ LOOKAHEAD(1) ( <PRECISION> | <VARYING> ) { name += " " + token.image; } ]
    [
        LOOKAHEAD(1) <LPAREN> <UNSIGNED_INTEGER_LITERAL> { arguments.add(token.image); }
        [
            LOOKAHEAD(1) <COMMA> ( LOOKAHEAD(1) <UNSIGNED_INTEGER_LITERAL> | Identifier() )
            { arguments.add(token.image); }
        ]
        <RPAREN>
    ]
    [
        zoned = TimeZoneOption()
        [
            LOOKAHEAD(<LPAREN>, { arguments.isEmpty() })
            <LPAREN> <UNSIGNED_INTEGER_LITERAL> { arguments.add(token.image); } <RPAREN>
        ]
    ]
    { return TypeNames.resolve(TypeNames.zoned(name, zoned), arguments); }
}

boolean TimeZoneOption() :
{}
{
    LOOKAHEAD(1) <WITHOUT> <TIME> <ZONE> { return false; }
|   <WITH> [ LOOKAHEAD(1) <LOCAL> ] <TIME> <ZONE> { return true; }
}
