<#-- Java members of the parser class, for the productions in the other files. -->

    private Positions source;

    /** Tells whether a word needs quotes to be a name. */
    public static boolean isReserved(String word) {
        try {
            over(word, new io.lancejdbc.engine.exec.Cancellation()).ReservedWord();
            return true;
        } catch (ParseException e) {
            return false;
        }
    }

    /** Returns a parser of this text, with the settings of the dialect, that a cancel stops. */
    public static ${parser.class} over(
            String sql, final io.lancejdbc.engine.exec.Cancellation cancellation) {
        final ${parser.class} parser = new ${parser.class}(
            new SimpleCharStream(new java.io.StringReader(sql), 1, 1, sql.length() + 2) {
                @Override
                public char BeginToken() throws java.io.IOException {
                    cancellation.check();
                    return super.BeginToken();
                }
            });
        parser.source = new Positions(sql);
        parser.setTabSize(1);
        parser.setQuotedCasing(Casing.UNCHANGED);
        parser.setUnquotedCasing(Casing.UNCHANGED);
        parser.setIdentifierMaxLength(Integer.MAX_VALUE);
        parser.setConformance(org.apache.calcite.sql.validate.SqlConformanceEnum.LENIENT);
        parser.token_source.SwitchTo(DQID);
        return parser;
    }

    private ${parser.class}(SimpleCharStream stream) {
        this(new ${parser.class}TokenManager(stream));
        jj_input_stream = stream;
    }

    private SqlParserPos from(Token first) {
        return new SqlParserPos(first.beginLine, first.beginColumn, token.endLine, token.endColumn);
    }

    private SqlNode node(Token first, Syntax syntax) {
        return new SqlExtension(syntax, from(first));
    }

    private SqlNode operation(Token first, String name, SqlNode... arguments) {
        return operation(first, name, Arrays.asList(arguments));
    }

    private SqlNode operation(Token first, String name, List<SqlNode> arguments) {
        return node(first, new Syntax.Operation(name, arguments));
    }

    private SqlNode negatedIf(boolean negated, Token first, SqlNode condition) {
        return negated ? operation(first, "not", condition) : condition;
    }

    private SqlNode constant(Token first, Constant value) {
        return node(first, new Syntax.Literal(value));
    }

    private String lastWord() {
        return token.image.toLowerCase(Locale.ROOT);
    }

    private boolean isWord(int ahead, String word) {
        return getToken(ahead).image.equalsIgnoreCase(word);
    }

    /** These words are names everywhere but as an alias without AS. */
    private boolean startsClause() {
        switch (getToken(1).kind) {
        case CROSS: case FETCH: case FULL: case GROUP: case HAVING: case INNER: case LEFT:
        case LIMIT: case NATURAL: case OFFSET: case ORDER: case OUTER: case QUALIFY: case RIGHT:
        case SET: case TABLESAMPLE: case WINDOW: case RETURNING: case BETWEEN: case LIKE:
            return true;
        case SET_MINUS:
            return getToken(2).kind == SELECT || getToken(2).kind == LPAREN;
        case SEMI: case ANTI:
            return getToken(2).kind == JOIN;
        default:
            // Read as an alias, these would turn another dialect's join into an inner join.
            return (isWord(1, "asof") || isWord(1, "positional"))
                && (getToken(2).kind == JOIN || getToken(2).kind == LEFT);
        }
    }
