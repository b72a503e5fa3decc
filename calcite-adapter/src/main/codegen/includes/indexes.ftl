<#-- Statements about indexes that exist, and about extensions. -->

Definition DropIndex() :
{
    final boolean ifExists;
    final List<List<String>> names = new ArrayList<List<String>>();
    List<String> name;
    final TableReference table;
    final boolean cascade;
}
{
    <INDEX> ConcurrentlyOpt() ifExists = IfExists() name = QualifiedName() { names.add(name); }
    ( LOOKAHEAD(1) <COMMA> name = QualifiedName() { names.add(name); } )*
    table = IndexedTableOpt(names) cascade = Cascade()
    { return new Definition.DropIndex(names, ifExists, table, cascade); }
}

Definition RenameIndex() :
{
    final boolean ifExists;
    final List<String> name;
    final TableReference table;
    final String renamed;
}
{
    <ALTER> <INDEX> ifExists = IfExists() name = QualifiedName()
    table = IndexedTableOpt(ImmutableList.of(name)) <RENAME> <TO> renamed = Identifier()
    { return new Definition.RenameIndex(name, ifExists, table, renamed); }
}

Definition Reindex() :
{
    final List<String> name;
    final TableReference table;
}
{
    <IDENTIFIER>
    (
        LOOKAHEAD(1) <TABLE> ConcurrentlyOpt() table = TableName()
        { return new Definition.Reindex(ImmutableList.<String>of(), table); }
    |   [ LOOKAHEAD(1) <INDEX> ConcurrentlyOpt() ] name = QualifiedName()
        table = IndexedTableOpt(ImmutableList.of(name))
        { return new Definition.Reindex(name, table); }
    )
}

TableReference IndexedTableOpt(List<List<String>> indexes) :
{
    final TableReference table;
}
{
    LOOKAHEAD(1) <ON> table = TableName()
    {
        for (List<String> index : indexes) {
            Clauses.refuse(index.size() > 1, "With ON, the schema goes before the table's name");
        }
        return table;
    }
|   { return null; }
}

Definition ExtensionStatement() :
{
    final List<String> names = new ArrayList<String>();
    String name;
    final boolean ifExists;
}
{
    LOOKAHEAD(1) <CREATE> Identifier() IfNotExists() name = Identifier() [ LOOKAHEAD(1) <WITH> ]
    (
        LOOKAHEAD(1) <SCHEMA> Identifier()
    |   LOOKAHEAD(1) <VERSION> ( LOOKAHEAD(1) Text() | Identifier() )
    |   LOOKAHEAD(1) <CASCADE>
    )*
    { return new Definition.Extensions(ImmutableList.of(name), true, false); }
|   LOOKAHEAD(1) <COMMENT> <ON> Identifier() name = Identifier() <IS> ( LOOKAHEAD(1) <NULL> | Text() )
    { return new Definition.Extensions(ImmutableList.of(name), false, false); }
|   <DROP> Identifier() ifExists = IfExists() name = Identifier() { names.add(name); }
    ( LOOKAHEAD(1) <COMMA> name = Identifier() { names.add(name); } )* Cascade()
    { return new Definition.Extensions(names, false, ifExists); }
}
