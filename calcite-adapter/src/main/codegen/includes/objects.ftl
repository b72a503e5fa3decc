<#-- Statements about sequences and views. -->

SqlStatement ObjectStatement() :
{
    final ObjectDefinition.Kind kind;
    final boolean conditional;
    final List<List<String>> names = new ArrayList<List<String>>();
    final ObjectDefinition.SequenceClauses clauses;
    List<String> name;
    final Token first;
    boolean flag = false;
    String text = null;
}
{
    LOOKAHEAD(1) <CREATE> [ LOOKAHEAD(1) ( <TEMP> | <TEMPORARY> ) { flag = true; } ]
    <SEQUENCE> conditional = IfNotExists() name = QualifiedName() clauses = SequenceClauses()
    { return new ObjectDefinition.CreateSequence(name, flag, conditional, clauses); }
|
    LOOKAHEAD(1) <DROP> kind = ObjectKind() conditional = IfExists()
    name = QualifiedName() { names.add(name); }
    ( LOOKAHEAD(1) <COMMA> name = QualifiedName() { names.add(name); } )* flag = Cascade()
    { return new ObjectDefinition.Drop(kind, names, conditional, flag); }
|
    LOOKAHEAD(1) <COMMENT> <ON> <VIEW> name = QualifiedName() <IS> ( LOOKAHEAD(1) <NULL> | text = Text() )
    { return new ObjectDefinition.CommentOnView(name, text); }
|
    <ALTER> kind = ObjectKind() conditional = IfExists() name = QualifiedName()
    (
        LOOKAHEAD(1) <RENAME> <TO> text = Identifier()
        { return new ObjectDefinition.Rename(kind, name, conditional, text); }
    |   { first = getToken(1); } clauses = SequenceClauses()
        {
            if (kind == ObjectDefinition.Kind.VIEW || getToken(1) == first) {
                throw StatementParser.unexpected(token, first);
            }
            return new ObjectDefinition.AlterSequence(name, conditional, clauses);
        }
    )
}

/** Only for a lookahead. */
void ObjectStatementStart() :
{}
{
    <CREATE> [ <TEMP> | <TEMPORARY> ] <SEQUENCE>
|   ( <DROP> | <ALTER> ) ObjectKind()
|   <COMMENT> <ON> <VIEW>
}

ObjectDefinition.Kind ObjectKind() :
{}
{
    LOOKAHEAD(1) <VIEW> { return ObjectDefinition.Kind.VIEW; }
|   <SEQUENCE> { return ObjectDefinition.Kind.SEQUENCE; }
}

ObjectDefinition.SequenceClauses SequenceClauses() :
{
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
    List<String> owner = null;
}
{
    (
        LOOKAHEAD(1) AddSequenceOption(settings)
    |   LOOKAHEAD(1) AddRestart(settings)
    |   LOOKAHEAD(1) <OWNED> <BY>
        ( LOOKAHEAD(2, <NONE>, { getToken(2).kind != DOT }) <NONE> { owner = ImmutableList.of(); } | owner = QualifiedName() )
    )*
    { return new ObjectDefinition.SequenceClauses(settings, owner); }
}

SqlNode NextValue() :
{
    final Token first;
    final List<String> name;
}
{
    first = <NEXT> <VALUE> <FOR> name = QualifiedName()
    { return operation(first, "nextval", constant(first, Constant.of(SqlText.qualifiedName(name)))); }
}

ChangeSyntax.Overriding Overriding() :
{}
{
    <OVERRIDING> <SYSTEM> <VALUE> { return ChangeSyntax.Overriding.SYSTEM; }
|   <OVERRIDING> <USER> <VALUE> { return ChangeSyntax.Overriding.USER; }
|   { return ChangeSyntax.Overriding.NONE; }
}
