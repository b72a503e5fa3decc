<#-- Java members of the parser class, for the productions in the other files. -->

    private Tokens tokens;
    private Positions source;

    /** Returns a parser of these tokens, with the settings of the dialect. */
    public static ${parser.class} over(Tokens tokens) {
        final ${parser.class} parser = new ${parser.class}(tokens);
        parser.tokens = tokens;
        parser.source = tokens.positions();
        parser.setQuotedCasing(Casing.UNCHANGED);
        parser.setUnquotedCasing(Casing.UNCHANGED);
        parser.setIdentifierMaxLength(Integer.MAX_VALUE);
        parser.setConformance(org.apache.calcite.sql.validate.SqlConformanceEnum.LENIENT);
        return parser;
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
