<#-- Statements that create, change and drop schemas, tables, views and indexes. -->

Definition CreateStatement() :
{
    boolean replace = false;
    boolean temporary = false;
    final Definition statement;
}
{
    <CREATE> [ LOOKAHEAD(1) <OR> <REPLACE> { replace = true; } ]
    [ LOOKAHEAD(1) [ LOOKAHEAD(1) ( <LOCAL> | <GLOBAL> ) ] ( <TEMP> | <TEMPORARY> ) { temporary = true; } ]
    (
        LOOKAHEAD(1) statement = CreateTable(replace, temporary)
    |   LOOKAHEAD(1) statement = CreateView(replace, temporary)
    |   LOOKAHEAD(1)
        (
            LOOKAHEAD(1) statement = CreateSchema()
        |   LOOKAHEAD(1) statement = CreateExternalTable()
        |   statement = CreateIndex()
        )
        {
            Clauses.refuse(replace, "OR REPLACE is only for a table or view of the catalog's own");
            Clauses.refuse(temporary, "TEMPORARY is only for a table or view of the catalog's own");
        }
    )
    { return statement; }
}

boolean IfNotExists() :
{}
{
    <IF> <NOT> <EXISTS> { return true; } | { return false; }
}

boolean IfExists() :
{}
{
    <IF> <EXISTS> { return true; } | { return false; }
}

Definition CreateSchema() :
{
    final boolean ifNotExists;
    final List<String> name;
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
}
{
    <SCHEMA> ifNotExists = IfNotExists() name = QualifiedName()
    [ LOOKAHEAD(1) <WITH> AddOptions(settings) ]
    { return new Definition.CreateSchema(name, ifNotExists, settings); }
}

Definition CreateTable(boolean replace, boolean temporary) :
{
    final boolean ifNotExists;
    final List<String> name;
    final TableElements elements = new TableElements();
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
    List<String> labels = ImmutableList.of();
    String comment = null;
    SqlStatement.Query query = null;
    boolean data = true;
}
{
    <TABLE> ifNotExists = IfNotExists() name = QualifiedName()
    [
        LOOKAHEAD(<LPAREN> Identifier() ( <COMMA> | <RPAREN> )) labels = NameList()
    |   LOOKAHEAD(1) AddTableElements(elements)
    ]
    (
        LOOKAHEAD(1) <COMMENT> [ LOOKAHEAD(1) <EQ> ] comment = Text()
    |   LOOKAHEAD(1) <WITH> AddOptions(settings)
    |   LOOKAHEAD({ isWord(1, "tablespace") && isWord(2, "pg_default") }) <IDENTIFIER> <IDENTIFIER>
    )*
    [
        LOOKAHEAD(1) <AS> query = QueryStatement()
        [ LOOKAHEAD(1) <WITH> [ LOOKAHEAD(1) <NO> { data = false; } ] <DATA> ]
    ]
    {
        return new Definition.CreateTable(name, replace, temporary, ifNotExists, elements.columns(),
            elements.constraints(), labels, comment, settings, query, data);
    }
}

Definition CreateExternalTable() :
{
    final boolean ifNotExists;
    final List<String> name;
    final TableElements elements = new TableElements();
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
    String format = null;
    String location = null;
}
{
    [ LOOKAHEAD(1) <UNBOUNDED> { Clauses.refuse(true, "An external table cannot be UNBOUNDED"); } ]
    <EXTERNAL> <TABLE> ifNotExists = IfNotExists() name = QualifiedName()
    [ LOOKAHEAD(1) AddTableElements(elements) ]
    (
        LOOKAHEAD(1) <STORED> <AS> format = Identifier()
    |   LOOKAHEAD(1) <LOCATION> location = Text()
    |   LOOKAHEAD(1) <OPTIONS> AddOptions(settings)
    |   LOOKAHEAD(1) <PARTITIONED> { Clauses.refuse(true, "An external table cannot be PARTITIONED BY"); }
    |   LOOKAHEAD(1) <WITH> <ORDER> { Clauses.refuse(true, "An external table cannot be WITH ORDER"); }
    )*
    {
        return new Definition.CreateExternalTable(name, ifNotExists, elements.columns(),
            elements.constraints(), Clauses.lanceLocation(format, location), settings);
    }
}

Definition CreateView(boolean replace, boolean temporary) :
{
    final boolean ifNotExists;
    final List<String> name;
    List<String> labels = ImmutableList.of();
    final Token first;
    final SqlStatement.Query query;
}
{
    <VIEW> ifNotExists = IfNotExists() name = QualifiedName() [ LOOKAHEAD(1) labels = NameList() ]
    <AS> { first = getToken(1); } query = QueryStatement()
    {
        Clauses.refuse(query.parameterCount() > 0, "A view cannot have parameters");
        return new Definition.CreateView(
            name, replace, temporary, ifNotExists, labels, query, source.text(from(first)));
    }
}

Definition CreateIndex() :
{
    boolean unique = false;
    final boolean ifNotExists;
    List<String> name = ImmutableList.of();
    final TableReference table;
    String method = null;
    String where = null;
    final List<Definition.IndexColumn> columns = new ArrayList<Definition.IndexColumn>();
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
}
{
    [ LOOKAHEAD(1) <UNIQUE> { unique = true; } ] <INDEX> ConcurrentlyOpt()
    ifNotExists = IfNotExists() [ LOOKAHEAD(1) name = QualifiedName() ]
    <ON> table = OnlyTable() [ LOOKAHEAD(1) <USING> method = Identifier() ]
    <LPAREN> AddIndexColumn(columns) ( LOOKAHEAD(1) <COMMA> AddIndexColumn(columns) )* <RPAREN>
    IncludedColumnsOpt() DistinctNullsOpt()
    [ LOOKAHEAD(1) <USING> method = Identifier() ]
    [ LOOKAHEAD(1) <WITH> AddOptions(settings) ]
    [ LOOKAHEAD(1) <WHERE> where = ValueText() ]
    { return new Definition.CreateIndex(name, unique, ifNotExists, table, method, columns, settings, where); }
}

/** Writers go on while any index is built or dropped, so the word changes nothing. */
void ConcurrentlyOpt() :
{}
{
    [ LOOKAHEAD({ isWord(1, "concurrently") }) <IDENTIFIER> ]
}

void AddIndexColumn(List<Definition.IndexColumn> columns) :
{
    final Token first = getToken(1);
    List<String> path = ImmutableList.of();
    final String text;
    List<String> operators = null;
}
{
    (
        LOOKAHEAD(QualifiedName() ( <COMMA> | <RPAREN> | <ASC> | <DESC> | <NULLS> | <IDENTIFIER> | Identifier() <DOT> ))
        path = QualifiedName() { text = source.text(from(first)); }
    |   text = ValueText()
    )
    [ LOOKAHEAD({ getToken(1).kind == IDENTIFIER || getToken(2).kind == DOT }) operators = QualifiedName() ]
    [ LOOKAHEAD(1) ( <ASC> | <DESC> ) ] [ LOOKAHEAD(1) <NULLS> ( <FIRST> | <LAST> ) ]
    {
        columns.add(new Definition.IndexColumn(text, path,
            operators == null ? null : operators.get(operators.size() - 1)));
    }
}

/** No table inherits from another, so ONLY changes nothing. */
TableReference OnlyTable() :
{
    final TableReference table;
}
{
    [ LOOKAHEAD({ getToken(1).kind == ONLY && !Clauses.followsTable(getToken(2).image) }) <ONLY> ]
    table = TableName() { return table; }
}

boolean Cascade() :
{}
{
    LOOKAHEAD(1) <CASCADE> { return true; } | [ LOOKAHEAD(1) <RESTRICT> ] { return false; }
}

/** Reads (k = 'v'), ('k' 'v') and (k); a key without a value is true. */
void AddOptions(java.util.Map<String, String> settings) :
{}
{
    <LPAREN> [ LOOKAHEAD(1) AddOption(settings) ( LOOKAHEAD(1) <COMMA> AddOption(settings) )* ] <RPAREN>
}

void AddOption(java.util.Map<String, String> settings) :
{
    final String key;
    String value = "true";
}
{
    key = OptionName()
    [ LOOKAHEAD(1) [ LOOKAHEAD(1) <EQ> ] value = PropertyValue() ]
    { Clauses.addOption(settings, key, value); }
}

String OptionName() :
{
    final String key;
}
{
    (
        LOOKAHEAD(1) key = Text()
    |   LOOKAHEAD(1) <NULL> { key = token.image; }
    |   key = PropertyName()
    )
    { return key; }
}

String DefaultText() :
{
    final Token first = getToken(1);
    final int parameters = nDynamicParams;
}
{
    Concatenation()
    {
        Clauses.refuse(nDynamicParams > parameters, "A default cannot have parameters");
        return source.text(from(first));
    }
}

Definition DropStatement() :
{
    final boolean ifExists;
    final List<String> name;
    final List<List<String>> names = new ArrayList<List<String>>();
    List<String> next;
    final Definition index;
    final boolean cascade;
}
{
    <DROP>
    (
        LOOKAHEAD(1) <SCHEMA> ifExists = IfExists() name = QualifiedName()
        cascade = Cascade()
        { return new Definition.DropSchema(name, ifExists, cascade); }
    |   LOOKAHEAD(1) index = DropIndex() { return index; }
    |   <TABLE> ifExists = IfExists() next = QualifiedName() { names.add(next); }
        ( LOOKAHEAD(1) <COMMA> next = QualifiedName() { names.add(next); } )*
        cascade = Cascade()
        { return new Definition.DropTable(names, ifExists, cascade); }
    )
}

Definition TruncateStatement() :
{
    final List<TableReference> tables = new ArrayList<TableReference>();
    TableReference table;
    boolean restart = false;
    final boolean cascade;
}
{
    <TRUNCATE> [ LOOKAHEAD(1) <TABLE> ] table = OnlyTable() { tables.add(table); }
    ( LOOKAHEAD(1) <COMMA> table = OnlyTable() { tables.add(table); } )*
    [ LOOKAHEAD(1) ( LOOKAHEAD(1) <RESTART> { restart = true; } | <CONTINUE> ) <IDENTITY> ]
    cascade = Cascade()
    { return new Definition.Truncate(tables, restart, cascade); }
}

Definition CommentStatement() :
{
    final boolean onColumn;
    final List<String> name;
    String text = null;
}
{
    <COMMENT> <ON> ( LOOKAHEAD(1) <TABLE> | <COLUMN> ) { onColumn = token.kind == COLUMN; }
    name = QualifiedName() <IS> ( LOOKAHEAD(1) <NULL> | text = Text() )
    { return Clauses.comment(name, onColumn, text); }
}

SqlStatement AlterStatement() :
{
    final boolean ifExists;
    final TableReference table;
    final List<Alteration> alterations = new ArrayList<Alteration>();
    Alteration alteration;
    final SqlStatement statement;
}
{
    <ALTER> <TABLE> ifExists = IfExists() table = OnlyTable()
    (
        LOOKAHEAD(<CREATE> | <DROP> ( <TAG> | <BRANCH> ) ( Text() | Identifier() ),
            { getToken(1).kind == CREATE || !isWord(3, "cascade") && !isWord(3, "restrict") })
        statement = VersionNameChange(table) { return statement; }
    |   LOOKAHEAD(1) alteration = Renaming()
        { return new Definition.AlterTable(table, ifExists, ImmutableList.of(alteration)); }
    |   alteration = Alteration() { alterations.add(alteration); }
        ( LOOKAHEAD(1) <COMMA> alteration = Alteration() { alterations.add(alteration); } )*
        { return new Definition.AlterTable(table, ifExists, alterations); }
    )
}

/** As in PostgreSQL, a statement that renames does nothing else. */
Alteration Renaming() :
{
    final String old;
    final String renamed;
    final List<String> name;
}
{
    <RENAME>
    (
        LOOKAHEAD(<TO> Identifier() ( <DOT> | <SEMICOLON> | <EOF> ))
        <TO> name = QualifiedName() { return new Alteration.RenameTable(name); }
    |   LOOKAHEAD(<CONSTRAINT> Identifier() <TO>) <CONSTRAINT> old = Identifier() <TO> renamed = Identifier()
        { return new Alteration.RenameConstraint(old, renamed); }
    |   ColumnWordOpt() old = Identifier() <TO> renamed = Identifier()
        { return new Alteration.RenameColumn(old, renamed); }
    )
}

void ColumnWordOpt() :
{}
{
    [ LOOKAHEAD(<COLUMN> Identifier()) <COLUMN> ]
}

Alteration Alteration() :
{
    final TableElements elements = new TableElements();
    final boolean conditional;
    final boolean cascade;
    final String column;
    final String name;
    final Alteration change;
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
    String key;
}
{
    LOOKAHEAD(1) <ADD> ColumnWordOpt() conditional = IfNotExists() AddTableElement(elements)
    { return elements.addition(conditional); }
|
    LOOKAHEAD(<DROP> <CONSTRAINT> Identifier())
    <DROP> <CONSTRAINT> conditional = IfExists() name = Identifier() cascade = Cascade()
    { return new Alteration.DropConstraint(name, conditional, cascade); }
|
    LOOKAHEAD(1) <DROP> ColumnWordOpt() conditional = IfExists() column = Identifier() cascade = Cascade()
    { return new Alteration.DropColumn(column, conditional, cascade); }
|
    LOOKAHEAD({ isWord(1, "owner") }) <IDENTIFIER> <TO>
    { throw Clauses.unsupported("There are no roles").withRemedy("run pg_dump with --no-owner"); }
|
    LOOKAHEAD(1) <VALIDATE> <CONSTRAINT> name = Identifier()
    { return new Alteration.ValidateConstraint(name); }
|
    LOOKAHEAD(1) <SET> [ LOOKAHEAD(1) <TBLPROPERTIES> ] AddOptions(settings)
    { return new Alteration.SetProperties(settings); }
|
    LOOKAHEAD(1) <RESET> <LPAREN> key = OptionName() { settings.put(key, null); }
    ( LOOKAHEAD(1) <COMMA> key = OptionName() { settings.put(key, null); } )* <RPAREN>
    { return new Alteration.SetProperties(settings); }
|
    <ALTER> ColumnWordOpt() column = Identifier() change = ColumnChange(column) { return change; }
}

Alteration ColumnChange(String column) :
{
    final DataType type;
    final Definition.Identity identity;
    final boolean ifExists;
    final Alteration change;
    String text = null;
}
{
    <SET> <NOT> <NULL> { return new Alteration.SetNullable(column, false); }
|   <DROP> <NOT> <NULL> { return new Alteration.SetNullable(column, true); }
|   <SET> <DEFAULT_> text = DefaultText() { return new Alteration.SetDefault(column, text); }
|   <DROP> <DEFAULT_> { return new Alteration.SetDefault(column, null); }
|   <DROP> <IDENTITY> ifExists = IfExists() { return new Alteration.DropIdentity(column, ifExists); }
|   LOOKAHEAD(1) <ADD> identity = Identity() { return new Alteration.AddIdentity(column, identity); }
|   [ LOOKAHEAD(1) <SET> <DATA> ] <TYPE> type = Type() [ LOOKAHEAD(1) Collation() ]
    [ LOOKAHEAD(1) <USING> text = DefaultText() ]
    { return new Alteration.SetType(column, type, text); }
|   change = IdentityChange(column) { return change; }
}
