<#-- Transactions, savepoints and row locks. -->

SqlStatement TransactionStatement() :
{
    TransactionSyntax.Modes modes = TransactionSyntax.Modes.NONE;
    final String name;
}
{
    LOOKAHEAD(1) ( LOOKAHEAD(1) <BEGIN> TransactionWordOpt() | <START> <TRANSACTION> )
    [ LOOKAHEAD(1) modes = TransactionModes() ]
    { return new TransactionSyntax.Begin(modes); }
|   LOOKAHEAD(1) ( <COMMIT> | <END> ) TransactionWordOpt() { return new TransactionSyntax.Commit(); }
|   LOOKAHEAD(1) <ROLLBACK> TransactionWordOpt()
    [ LOOKAHEAD(1) <TO> name = NamedSavepoint() { return new TransactionSyntax.RollbackTo(name); } ]
    { return new TransactionSyntax.Rollback(); }
|   LOOKAHEAD(1) <SAVEPOINT> name = SavepointName() { return new TransactionSyntax.Savepoint(name); }
|   <RELEASE> name = NamedSavepoint() { return new TransactionSyntax.Release(name); }
}

void TransactionWordOpt() :
{}
{
    [ LOOKAHEAD(1) ( <TRANSACTION> | <WORK> ) ]
}

String NamedSavepoint() :
{
    final String name;
}
{
    [ LOOKAHEAD(<SAVEPOINT> Identifier()) <SAVEPOINT> ] name = SavepointName() { return name; }
}

/** A name without quotes is folded, since the same one may be given again in another case. */
String SavepointName() :
{
    final String name;
}
{
    name = Identifier() { return name.equals(token.image) ? lastWord() : name; }
}

SqlStatement SetConstraints() :
{
    final List<List<String>> names = new ArrayList<List<String>>();
    List<String> name;
}
{
    <SET> <CONSTRAINTS>
    (
        LOOKAHEAD(1) <ALL>
    |   name = QualifiedName() { names.add(name); }
        ( LOOKAHEAD(1) <COMMA> name = QualifiedName() { names.add(name); } )*
    )
    ( <DEFERRED> | <IMMEDIATE> )
    { return new TransactionSyntax.SetConstraints(names, token.kind == DEFERRED); }
}

void TransactionSettingStart() :
{}
{
    LOOKAHEAD(1) <SHOW> <TRANSACTION> <ISOLATION>
|   <SET> [ LOOKAHEAD(1) ( <SESSION> | <LOCAL> ) ] ( <TRANSACTION> | <CHARACTERISTICS> )
}

SqlStatement TransactionSetting() :
{
    boolean forSession = false;
    final TransactionSyntax.Modes modes;
}
{
    LOOKAHEAD(1) <SHOW> <TRANSACTION> <ISOLATION> <LEVEL>
    { return new SqlStatement.ShowProperty("transaction_isolation"); }
|   <SET>
    [
        LOOKAHEAD(1) <SESSION> [ LOOKAHEAD(1) <CHARACTERISTICS> <AS> { forSession = true; } ]
    |   LOOKAHEAD(1) <LOCAL>
    ]
    <TRANSACTION> modes = TransactionModes()
    { return new TransactionSyntax.SetModes(modes, forSession); }
}

/** DEFERRABLE changes nothing, since a transaction that only reads never fails. */
TransactionSyntax.Modes TransactionModes() :
{
    Boolean serializable = null;
    Boolean readOnly = null;
}
{
    (
        LOOKAHEAD(1)
        (
            LOOKAHEAD(1) <READ> ( <ONLY> | <WRITE> ) { readOnly = token.kind == ONLY; }
        |   LOOKAHEAD(1) <ISOLATION> <LEVEL>
            (
                LOOKAHEAD(1) <READ> ( <COMMITTED> | <UNCOMMITTED> )
            |   LOOKAHEAD(1) <REPEATABLE> <READ>
            |   <SERIALIZABLE>
            )
            { serializable = token.kind == SERIALIZABLE; }
        |   [ LOOKAHEAD(1) <NOT> ] <DEFERRABLE>
        )
        [ LOOKAHEAD(1) <COMMA> ]
    )+
    { return new TransactionSyntax.Modes(serializable, readOnly); }
}

/** The locking clauses stand before or after the limit. */
SqlNode OrderByLimitOpt(SqlNode query) :
{
    SqlNodeList orderBy = null;
    final Span s = Span.of();
    final SqlNode[] offsetFetch = {null, null};
    final List<LockingQuery.Clause> locks = new ArrayList<LockingQuery.Clause>();
}
{
    [ LOOKAHEAD(<ORDER>) orderBy = OrderBy(query.isA(SqlKind.QUERY)) ]
    (
        LOOKAHEAD(1) LockingClauses(locks) [ LOOKAHEAD(2) RowRangeClauses(s, offsetFetch) ]
    |   LOOKAHEAD(2) RowRangeClauses(s, offsetFetch) [ LOOKAHEAD(1) LockingClauses(locks) ]
    |   {}
    )
    {
        final SqlNodeList keys = orderBy == null ? SqlNodeList.EMPTY : orderBy;
        if (!locks.isEmpty()) {
            tokens.markLocking();
            return new LockingQuery(getPos(), query, keys, offsetFetch[0], offsetFetch[1], locks);
        }
        return orderBy == null && offsetFetch[0] == null && offsetFetch[1] == null
            ? query
            : new SqlOrderBy(getPos(), query, keys, offsetFetch[0], offsetFetch[1]);
    }
}

void RowRangeClauses(Span s, SqlNode[] offsetFetch) :
{}
{
    LOOKAHEAD(1) LimitClause(s, offsetFetch) [ LOOKAHEAD(1) OffsetClause(s, offsetFetch) ]
|   LOOKAHEAD(1) OffsetClause(s, offsetFetch)
    [ LOOKAHEAD(1) LimitClause(s, offsetFetch) | LOOKAHEAD(1) FetchClause(offsetFetch) ]
|   FetchClause(offsetFetch)
}

void LockingClauses(List<LockingQuery.Clause> locks) :
{}
{
    LOOKAHEAD(2) <FOR> <READ> <ONLY>
|   ( LOOKAHEAD(1) AddLockingClause(locks) )+
}

void AddLockingClause(List<LockingQuery.Clause> locks) :
{
    final LockMode.Strength strength;
    LockMode.Wait waits = LockMode.Wait.WAIT;
    final List<String> tables = new ArrayList<String>();
    String name;
}
{
    <FOR>
    (
        LOOKAHEAD(1) <UPDATE> { strength = LockMode.Strength.UPDATE; }
    |   LOOKAHEAD(1) <NO> <KEY> <UPDATE> { strength = LockMode.Strength.NO_KEY_UPDATE; }
    |   LOOKAHEAD(1) <SHARE> { strength = LockMode.Strength.SHARE; }
    |   <KEY> <SHARE> { strength = LockMode.Strength.KEY_SHARE; }
    )
    [
        LOOKAHEAD(1) <OF> name = Identifier() { tables.add(name); }
        ( LOOKAHEAD(1) <COMMA> name = Identifier() { tables.add(name); } )*
    ]
    [
        LOOKAHEAD(1) <NOWAIT> { waits = LockMode.Wait.NOWAIT; }
    |   LOOKAHEAD(1) <SKIP_> <LOCKED> { waits = LockMode.Wait.SKIP_LOCKED; }
    ]
    { locks.add(new LockingQuery.Clause(new LockMode(strength, waits), tables)); }
}
