<#-- Versions, tags, branches and maintenance. -->

/** The clause after a table's name that picks one of its versions. */
Syntax.AsOf AsOf() :
{
    final boolean time;
    final SqlNode point;
}
{
    [ LOOKAHEAD(1) <FOR> ]
    ( LOOKAHEAD(1) <VERSION> { time = false; } | ( <TIMESTAMP> | <SYSTEM_TIME> ) { time = true; } )
    <AS> <OF> point = Concatenation() { return new Syntax.AsOf(time, point); }
}

SqlStatement VersionNameChange(TableReference table) :
{
    boolean replace = false;
    final boolean branch;
    final boolean conditional;
    final String name;
    final SqlNode point;
}
{
    LOOKAHEAD(1) <CREATE> [ LOOKAHEAD(1) <OR> <REPLACE> { replace = true; } ]
    ( <TAG> | <BRANCH> ) { branch = token.kind == BRANCH; } conditional = IfNotExists()
    ( LOOKAHEAD(1) name = Text() | name = Identifier() )
    [
        LOOKAHEAD(1) <AS> <OF> <VERSION> point = Concatenation()
        {
            return new Maintenance.NameVersion(table, branch, name, replace, conditional,
                Clauses.selectVersion(table, new Syntax.AsOf(false, point), source.sql(), nDynamicParams));
        }
    ]
    { return new Maintenance.NameVersion(table, branch, name, replace, conditional, null); }
|
    <DROP> ( <TAG> | <BRANCH> ) { branch = token.kind == BRANCH; } conditional = IfExists()
    ( LOOKAHEAD(1) name = Text() | name = Identifier() )
    { return new Maintenance.DropVersionName(table, branch, name, conditional); }
}

SqlStatement MaintenanceStatement() :
{
    final TableReference table;
    final Syntax.AsOf version;
    final Constant count;
    final String unit;
}
{
    LOOKAHEAD(1) <RESTORE> [ LOOKAHEAD(1) <TABLE> ] table = TableName() [ LOOKAHEAD(1) <TO> ]
    version = AsOf()
    {
        return new Maintenance.Restore(table,
            Clauses.selectVersion(table, version, source.sql(), nDynamicParams));
    }
|   LOOKAHEAD(1) <OPTIMIZE> [ LOOKAHEAD(1) <TABLE> ] table = TableName()
    { return new Maintenance.Optimize(table); }
|   <VACUUM> [ LOOKAHEAD(1) <TABLE> ] table = TableName()
    [
        LOOKAHEAD(1) <RETAIN> count = Number() unit = IntervalUnit()
        { return new Maintenance.Vacuum(table, Clauses.retention(count, unit)); }
    ]
    { return new Maintenance.Vacuum(table, null); }
}

SqlStatement ShowOfTable() :
{
    final Maintenance.Listing listing;
    final TableReference table;
}
{
    (
        LOOKAHEAD(1) <VERSIONS> { listing = Maintenance.Listing.VERSIONS; }
    |   LOOKAHEAD(1) <TAGS> { listing = Maintenance.Listing.TAGS; }
    |   LOOKAHEAD(1) <BRANCHES> { listing = Maintenance.Listing.BRANCHES; }
    |   ( <INDEXES> | <INDEX> ) { listing = Maintenance.Listing.INDEXES; }
    )
    ( <FROM> | <IN> | <ON> ) table = TableName() { return new Maintenance.Show(listing, table); }
}
