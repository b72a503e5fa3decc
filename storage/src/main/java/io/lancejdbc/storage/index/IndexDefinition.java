package io.lancejdbc.storage.index;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * All that it takes to build an index.
 *
 * @param path the names that lead to the indexed field
 * @param settings Lance's own for a scalar or text index, and {@link VectorSettings} for vectors
 */
public record IndexDefinition(String name, String method, List<String> path, JsonNode settings) {}
