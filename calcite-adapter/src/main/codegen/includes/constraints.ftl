<#-- The columns and constraints of a table. -->

void AddTableElements(TableElements elements) :
{}
{
    <LPAREN> AddTableElement(elements) ( LOOKAHEAD(1) <COMMA> AddTableElement(elements) )* <RPAREN>
}

void AddTableElement(TableElements elements) :
{
    String name = null;
    final boolean primary;
    final List<String> columns;
    final ConstraintSyntax constraint;
}
{
    LOOKAHEAD([ <CONSTRAINT> Identifier() ]
        ( <PRIMARY> <KEY> | <FOREIGN> <KEY> | ( <UNIQUE> | <CHECK> ) <LPAREN> | <UNIQUE> ( <NULLS> | <USING> ) ))
    [ LOOKAHEAD(1) <CONSTRAINT> name = Identifier() ]
    (
        LOOKAHEAD(1) primary = KeyWords() columns = NameList() IncludedColumnsOpt()
        constraint = Key(name, primary, columns)
    |   LOOKAHEAD(1) constraint = Check(name)
    |   <FOREIGN> <KEY> columns = NameList() constraint = References(name, columns)
    )
    { elements.add(constraint); }
    [ LOOKAHEAD(1) <NOT> <VALID> { elements.skipPresentRows(); } ]
|
    AddColumn(elements)
}

void AddColumn(TableElements elements) :
{
    final String column;
    final DataType type;
    boolean notNull = false;
    boolean nullable = false;
    String defaultValue = null;
    String comment = null;
    Definition.Identity identity = null;
    Definition.Identity generated;
    String name = null;
    boolean primary;
    ConstraintSyntax constraint;
}
{
    column = Identifier()
    (
        LOOKAHEAD({ Clauses.serialType(getToken(1).image) != null }) <IDENTIFIER>
        { type = Clauses.serialType(token.image); identity = Definition.Identity.SERIAL; }
    |   type = Type()
    )
    (
        LOOKAHEAD(1) <CONSTRAINT> name = Identifier()
    |   LOOKAHEAD(1)
        (
            LOOKAHEAD(1) <NOT> <NULL> { notNull = true; }
        |   LOOKAHEAD(1) <NULL> { nullable = true; }
        |   LOOKAHEAD(1) <DEFAULT_> defaultValue = DefaultText()
        |   LOOKAHEAD(1) <COMMENT> comment = Text()
        |   LOOKAHEAD(1) Collation()
        |   LOOKAHEAD(1) generated = Identity()
            { Clauses.checkColumn(identity == null, column, "is generated twice"); identity = generated; }
        |   (
                LOOKAHEAD(1) primary = KeyWords() constraint = Key(name, primary, ImmutableList.of(column))
            |   LOOKAHEAD(1) constraint = Check(name)
            |   constraint = References(name, ImmutableList.of(column))
            )
            { elements.add(constraint); }
        )
        { name = null; }
    )*
    {
        notNull |= identity != null;
        Clauses.checkColumn(!notNull || !nullable, column, "cannot be both NULL and NOT NULL");
        Clauses.checkColumn(identity == null || defaultValue == null, column,
            "is generated, and cannot have a default too");
        elements.add(new Definition.Column(column, type, notNull, defaultValue, comment, identity));
    }
}

void Collation() :
{
    final List<String> name;
}
{
    <COLLATE> name = QualifiedName() { Shorthands.checkCollation(name.get(name.size() - 1)); }
}

/** A look-up reads its rows from the table anyway, so the list changes nothing. */
void IncludedColumnsOpt() :
{}
{
    [ LOOKAHEAD(1) <INCLUDE> NameList() ]
}

/** Tells PRIMARY KEY from UNIQUE. */
boolean KeyWords() :
{}
{
    LOOKAHEAD(1) <PRIMARY> <KEY> { return true; } | <UNIQUE> DistinctNullsOpt() { return false; }
}

ConstraintSyntax Key(String name, boolean primary, List<String> columns) :
{
    final Clauses.Attributes attributes;
}
{
    attributes = ConstraintAttributes()
    {
        Clauses.refuse(attributes.initiallyDeferred(), "A key cannot be INITIALLY DEFERRED");
        return primary
            ? new ConstraintSyntax.PrimaryKey(name, columns)
            : new ConstraintSyntax.Unique(name, columns);
    }
}

void DistinctNullsOpt() :
{}
{
    [
        LOOKAHEAD(1) <NULLS>
        [ LOOKAHEAD(1) <NOT> { Clauses.refuse(true, "NULLS NOT DISTINCT is not supported"); } ] <DISTINCT>
    ]
}

ConstraintSyntax Check(String name) :
{
    final String condition;
    final Clauses.Attributes attributes;
}
{
    <CHECK> <LPAREN> condition = ValueText() <RPAREN> attributes = ConstraintAttributes()
    {
        Clauses.refuse(attributes.deferrable(), "A CHECK constraint cannot be DEFERRABLE");
        return new ConstraintSyntax.Check(name, condition);
    }
}

/** Reads an expression that is stored as its text. */
String ValueText() :
{
    final Token first = getToken(1);
    final int parameters = nDynamicParams;
}
{
    Value()
    {
        Clauses.refuse(nDynamicParams > parameters, "A constraint or an index cannot have parameters");
        return source.text(from(first));
    }
}

ConstraintSyntax References(String name, List<String> columns) :
{
    final List<String> parent;
    List<String> parentColumns = ImmutableList.of();
    Constraint.Action onDelete = Constraint.Action.NO_ACTION;
    Constraint.Action onUpdate = Constraint.Action.NO_ACTION;
    final Clauses.Attributes attributes;
}
{
    <REFERENCES> parent = QualifiedName() [ LOOKAHEAD(1) parentColumns = NameList() ]
    [
        LOOKAHEAD(1) <MATCH>
        (
            LOOKAHEAD(1) <SIMPLE>
        |   <FULL> { Clauses.refuse(columns.size() > 1, "MATCH FULL is only for a key of one column"); }
        )
    ]
    (
        LOOKAHEAD(1) <ON>
        ( LOOKAHEAD(1) <DELETE> onDelete = ReferentialAction() | <UPDATE> onUpdate = ReferentialAction() )
    )*
    attributes = ConstraintAttributes()
    {
        return new ConstraintSyntax.ForeignKey(
            name, columns, new TableReference.Named(parent),
            parentColumns, onDelete, onUpdate, attributes.timing());
    }
}

Constraint.Action ReferentialAction() :
{}
{
    LOOKAHEAD(1) <NO> <ACTION> { return Constraint.Action.NO_ACTION; }
|   LOOKAHEAD(1) <RESTRICT> { return Constraint.Action.RESTRICT; }
|   LOOKAHEAD(1) <CASCADE> { return Constraint.Action.CASCADE; }
|   <SET> <NULL> { return Constraint.Action.SET_NULL; }
|   <SET> <DEFAULT_> { return Constraint.Action.SET_DEFAULT; }
}

Clauses.Attributes ConstraintAttributes() :
{
    boolean deferrable = false;
    boolean immediateOnly = false;
    boolean deferred = false;
}
{
    (
        LOOKAHEAD(1) <DEFERRABLE> { deferrable = true; }
    |   LOOKAHEAD(1) <INITIALLY> ( LOOKAHEAD(1) <IMMEDIATE> | <DEFERRED> { deferred = true; } )
    |   <NOT> <DEFERRABLE> { immediateOnly = true; }
    )*
    {
        if (immediateOnly && (deferrable || deferred)) {
            throw SqlState.SYNTAX_ERROR.error("A constraint that is NOT DEFERRABLE cannot be deferred");
        }
        return new Clauses.Attributes(deferrable || deferred, deferred);
    }
}
