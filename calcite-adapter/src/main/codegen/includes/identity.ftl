<#-- Identity columns, and the options that they share with sequences. -->

Definition.Identity Identity() :
{
    final Generation generation;
    java.util.Map<String, String> settings = java.util.Collections.<String, String>emptyMap();
}
{
    generation = Generation() <AS>
    [ LOOKAHEAD(1) <LPAREN> { Clauses.refuse(true, "A column cannot be generated from an expression"); } ]
    <IDENTITY> [ LOOKAHEAD(1) <LPAREN> settings = SequenceOptions() <RPAREN> ]
    { return new Definition.Identity(generation, settings); }
}

Generation Generation() :
{}
{
    <GENERATED>
    (
        LOOKAHEAD(1) <ALWAYS> { return Generation.ALWAYS; }
    |   <BY> <DEFAULT_> { return Generation.BY_DEFAULT; }
    )
}

/** Reads RESTART, SET GENERATED and SET with an option, in any number. */
Alteration IdentityChange(String column) :
{
    Generation generation = null;
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
}
{
    (
        LOOKAHEAD(1) AddRestart(settings)
    |   LOOKAHEAD(1) <SET> ( LOOKAHEAD(1) generation = Generation() | AddSequenceOption(settings) )
    )+
    { return new Alteration.AlterIdentity(column, generation, settings); }
}

/** NO MINVALUE, NO MAXVALUE and a RESTART without a number have an empty value. */
java.util.Map<String, String> SequenceOptions() :
{
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
}
{
    ( LOOKAHEAD(1) AddSequenceOption(settings) | LOOKAHEAD(1) AddRestart(settings) )*
    { return settings; }
}

void AddRestart(java.util.Map<String, String> settings) :
{
    String value = "";
}
{
    <RESTART> [ LOOKAHEAD(1) [ LOOKAHEAD(1) <WITH> ] value = SignedInteger() ]
    { Clauses.addOption(settings, "restart", value); }
}

void AddSequenceOption(java.util.Map<String, String> settings) :
{
    final String key;
    final String value;
    final DataType type;
    final List<String> name;
}
{
    (
        LOOKAHEAD(1) <AS> type = Type() { key = "as"; value = type.toString(); }
    |   LOOKAHEAD(1) <START> [ LOOKAHEAD(1) <WITH> ] value = SignedInteger() { key = "start"; }
    |   LOOKAHEAD(1) <INCREMENT> [ LOOKAHEAD(1) <BY> ] value = SignedInteger() { key = "increment"; }
    |   LOOKAHEAD(1) ( <MINVALUE> | <MAXVALUE> | <CACHE> ) { key = lastWord(); } value = SignedInteger()
    |   LOOKAHEAD(1) <CYCLE> { key = "cycle"; value = "true"; }
    |   LOOKAHEAD(1) <NO> ( <MINVALUE> | <MAXVALUE> | <CYCLE> )
        { key = lastWord(); value = token.kind == CYCLE ? "false" : ""; }
    |   <SEQUENCE> <NAME> name = QualifiedName() { key = "name"; value = name.get(name.size() - 1); }
    )
    { Clauses.addOption(settings, key, value); }
}

String SignedInteger() :
{
    String sign = "";
}
{
    [ LOOKAHEAD(1) <MINUS> { sign = "-"; } | LOOKAHEAD(1) <PLUS> ] <UNSIGNED_INTEGER_LITERAL>
    { return sign + token.image; }
}
