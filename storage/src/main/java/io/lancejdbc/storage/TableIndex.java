package io.lancejdbc.storage;

import java.util.List;

/**
 * An index of a stored table.
 *
 * @param method the kind of index as SQL spells it, such as {@code BTREE}
 */
public record TableIndex(String name, String method, List<String> columns) {}
