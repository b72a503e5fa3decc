package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.DescribeTableRequest;
import org.lance.namespace.model.DescribeTableResponse;

final class IcebergCredentialsTest {
  private static final String METADATA =
      "\"metadata\":{\"location\":\"s3a://b/t\",\"properties\":{\"table_type\":\"LANCE\"}}";
  private static final String VENDED =
      """
      "config": {"client.region": "eu-west-1", "s3.access-key-id": "general"},
      "storage-credentials": [
        {"prefix": "s3a://b/t/", "config": {"s3.access-key-id": "closest", "s3.session-token-expires-at-ms": "9"}},
        {"prefix": "s3a://b", "config": {"s3.access-key-id": "wider"}},
        {"prefix": "s3a://b/t2/other", "config": {"s3.access-key-id": "unrelated"}}]
      """;

  @Test
  void theCredentialsWithTheLongestPrefixBecomeStorageOptions() throws Exception {
    LoopbackServer.Handler catalog =
        request ->
            Reply.json(
                200,
                switch (request.path()) {
                  case "/v1/config" -> "{\"overrides\":{\"prefix\":\"a%7Cb/c\"}}";
                  case "/v1/a|b/c/namespaces" -> "{\"namespaces\":[]}";
                  default ->
                      "{"
                          + METADATA
                          + (request.headers().containsKey("X-Iceberg-Access-Delegation")
                              ? "," + VENDED
                              : "")
                          + "}";
                });
    try (LoopbackServer server = new LoopbackServer(catalog);
        Connection connection = DriverManager.getConnection("jdbc:lance:iceberg:" + server.uri())) {
      DescribeTableResponse table =
          connection
              .unwrap(LanceNamespace.class)
              .describeTable(new DescribeTableRequest().id(List.of("s", "t")));
      assertThat(table.getLocation()).isEqualTo("s3://b/t");
      assertThat(table.getStorageOptions())
          .isEqualTo(
              Map.of(
                  "aws_region",
                  "eu-west-1",
                  "aws_access_key_id",
                  "closest",
                  "expires_at_millis",
                  "9"));
    }
  }
}
