package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.Column;

/** The values of a field for some rows, and how the fields around it nest them. */
record Nested(Column values, Nesting nesting) {}
