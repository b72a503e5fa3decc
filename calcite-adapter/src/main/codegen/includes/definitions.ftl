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
    final Clauses.TableElements elements = new Clauses.TableElements();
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
    )*
    [
        LOOKAHEAD(1) <AS> query = QueryStatement()
        [ LOOKAHEAD(1) <WITH> [ LOOKAHEAD(1) <NO> { data = false; } ] <DATA> ]
    ]
    {
        return new Definition.CreateTable(name, replace, temporary, ifNotExists, elements.columns(),
            elements.primaryKey(), labels, comment, settings, query, data);
    }
}

Definition CreateExternalTable() :
{
    final boolean ifNotExists;
    final List<String> name;
    final Clauses.TableElements elements = new Clauses.TableElements();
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
            elements.primaryKey(), Clauses.lanceLocation(format, location), settings);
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
        Clauses.refuse(!temporary, "A Lance catalog cannot store a view; write CREATE TEMP VIEW");
        Clauses.refuse(query.parameterCount() > 0, "A view cannot have parameters");
        return new Definition.CreateView(
            name, replace, ifNotExists, labels, query, source.text(from(first)));
    }
}

Definition CreateIndex() :
{
    final boolean ifNotExists;
    String name = null;
    final TableReference table;
    String method = null;
    final List<List<String>> columns = new ArrayList<List<String>>();
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
    List<String> column;
}
{
    [ LOOKAHEAD(1) <UNIQUE> { Clauses.refuse(true, "A Lance index cannot be UNIQUE"); } ]
    <INDEX> ifNotExists = IfNotExists() [ LOOKAHEAD(1) name = Identifier() ]
    <ON> table = TableName() [ LOOKAHEAD(1) <USING> method = Identifier() ]
    <LPAREN> column = QualifiedName() [ LOOKAHEAD(1) ( <ASC> | <DESC> ) ] { columns.add(column); }
    ( LOOKAHEAD(1) <COMMA> column = QualifiedName() [ LOOKAHEAD(1) ( <ASC> | <DESC> ) ]
        { columns.add(column); } )* <RPAREN>
    [ LOOKAHEAD(1) <USING> method = Identifier() ]
    [ LOOKAHEAD(1) <WITH> AddOptions(settings) ]
    { return new Definition.CreateIndex(name, ifNotExists, table, method, columns, settings); }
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

void AddTableElements(Clauses.TableElements elements) :
{}
{
    <LPAREN> AddTableElement(elements) ( LOOKAHEAD(1) <COMMA> AddTableElement(elements) )* <RPAREN>
}

void AddTableElement(Clauses.TableElements elements) :
{
    final List<String> key;
}
{
    LOOKAHEAD([ <CONSTRAINT> Identifier() ]
        ( <PRIMARY> <KEY> | <FOREIGN> <KEY> | ( <UNIQUE> | <CHECK> ) <LPAREN> ))
    [ LOOKAHEAD(1) <CONSTRAINT> Identifier() ]
    (
        LOOKAHEAD(1) <PRIMARY> <KEY> key = NameList() { elements.setPrimaryKey(key); }
    |   ( <FOREIGN> | <UNIQUE> | <CHECK> ) { throw Clauses.unsupportedConstraint(token.image); }
    )
|
    AddColumn(elements)
}

void AddColumn(Clauses.TableElements elements) :
{
    final String name;
    final DataType type;
    boolean notNull = false;
    String defaultValue = null;
    String comment = null;
}
{
    name = Identifier() type = Type()
    (
        LOOKAHEAD(1) <NOT> <NULL> { notNull = true; }
    |   LOOKAHEAD(1) <NULL>
    |   LOOKAHEAD(1) <DEFAULT_> defaultValue = DefaultText()
    |   LOOKAHEAD(1) <PRIMARY> <KEY> { elements.setPrimaryKey(ImmutableList.of(name)); }
    |   LOOKAHEAD(1) <COMMENT> comment = Text()
    |   LOOKAHEAD(1) <CONSTRAINT> Identifier()
    |   LOOKAHEAD(1) ( <UNIQUE> | <CHECK> | <REFERENCES> | <GENERATED> )
        { throw Clauses.unsupportedConstraint(token.image); }
    )*
    { elements.add(new Definition.Column(name, type, notNull, defaultValue, comment)); }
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
    final boolean view;
    final List<String> name;
    final List<List<String>> names = new ArrayList<List<String>>();
    List<String> next;
    TableReference table = null;
    boolean cascade = false;
}
{
    <DROP>
    (
        LOOKAHEAD(1) <SCHEMA> ifExists = IfExists() name = QualifiedName()
        [ LOOKAHEAD(1) <RESTRICT> | LOOKAHEAD(1) <CASCADE> { cascade = true; } ]
        { return new Definition.DropSchema(name, ifExists, cascade); }
    |   LOOKAHEAD(1) <INDEX> ifExists = IfExists() name = QualifiedName()
        [ LOOKAHEAD(1) <ON> table = TableName() ] [ LOOKAHEAD(1) ( <RESTRICT> | <CASCADE> ) ]
        {
            Clauses.refuse(table != null && name.size() > 1, "With ON, the schema goes before the table's name");
            return new Definition.DropIndex(name, ifExists, table);
        }
    |   ( LOOKAHEAD(1) <TABLE> | <VIEW> ) { view = token.kind == VIEW; }
        ifExists = IfExists() next = QualifiedName() { names.add(next); }
        ( LOOKAHEAD(1) <COMMA> next = QualifiedName() { names.add(next); } )*
        [ LOOKAHEAD(1) ( <RESTRICT> | <CASCADE> ) ]
        { return new Definition.DropTable(names, view, ifExists); }
    )
}

Definition TruncateStatement() :
{
    final TableReference table;
}
{
    <TRUNCATE> [ LOOKAHEAD(1) <TABLE> ] table = TableName() { return new Definition.Truncate(table); }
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
    final Alteration alteration;
    final SqlStatement statement;
}
{
    <ALTER> <TABLE> ifExists = IfExists() table = TableName()
    (
        LOOKAHEAD(<CREATE> | <DROP> ( <TAG> | <BRANCH> ) ( Text() | Identifier() ),
            { getToken(1).kind == CREATE || !isWord(3, "cascade") && !isWord(3, "restrict") })
        statement = VersionNameChange(table) { return statement; }
    |   alteration = Alteration()
        [ LOOKAHEAD(1) <COMMA> { Clauses.refuse(true, "ALTER TABLE makes one change; write a statement for each"); } ]
        { return new Definition.AlterTable(table, ifExists, alteration); }
    )
}

void ColumnWordOpt() :
{}
{
    [ LOOKAHEAD(<COLUMN> Identifier()) <COLUMN> ]
}

Alteration Alteration() :
{
    final Clauses.TableElements elements = new Clauses.TableElements();
    final boolean conditional;
    final String column;
    final String renamed;
    final List<String> name;
    final Alteration change;
    final java.util.Map<String, String> settings = new java.util.LinkedHashMap<String, String>();
    String key;
}
{
    LOOKAHEAD(1) <ADD> ColumnWordOpt() conditional = IfNotExists() AddTableElement(elements)
    { return new Alteration.AddColumn(elements.onlyColumn(), conditional); }
|
    LOOKAHEAD(1) <DROP> ColumnWordOpt() conditional = IfExists() column = Identifier()
    [ LOOKAHEAD(1) ( <RESTRICT> | <CASCADE> ) ]
    { return new Alteration.DropColumn(column, conditional); }
|
    LOOKAHEAD(<RENAME> <TO> Identifier() ( <DOT> | <SEMICOLON> | <EOF> ))
    <RENAME> <TO> name = QualifiedName() { return new Alteration.RenameTable(name); }
|
    LOOKAHEAD(1) <RENAME> ColumnWordOpt() column = Identifier() <TO> renamed = Identifier()
    { return new Alteration.RenameColumn(column, renamed); }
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
    String text = null;
}
{
    <SET> <NOT> <NULL> { return new Alteration.SetNullable(column, false); }
|   <DROP> <NOT> <NULL> { return new Alteration.SetNullable(column, true); }
|   <SET> <DEFAULT_> text = DefaultText() { return new Alteration.SetDefault(column, text); }
|   <DROP> <DEFAULT_> { return new Alteration.SetDefault(column, null); }
|   [ LOOKAHEAD(1) <SET> <DATA> ] <TYPE> type = Type()
    [ LOOKAHEAD(1) <USING> text = DefaultText() ]
    { return new Alteration.SetType(column, type, text); }
}
