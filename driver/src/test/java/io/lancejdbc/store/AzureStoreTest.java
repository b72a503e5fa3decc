package io.lancejdbc.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.util.Context;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.implementation.AccountSasImplUtil;
import com.azure.storage.common.sas.AccountSasPermission;
import com.azure.storage.common.sas.AccountSasResourceType;
import com.azure.storage.common.sas.AccountSasService;
import com.azure.storage.common.sas.AccountSasSignatureValues;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.StoreException;
import io.lancejdbc.format.store.Stores;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs Microsoft's emulator, {@code azurite-blob} from the PATH, which .ci/run installs. */
@Tag("services")
final class AzureStoreTest extends StoreContract {
  private static final String ACCOUNT = "account";
  private static final String KEY = Base64.getEncoder().encodeToString("test-key".getBytes(UTF_8));

  private static Process azurite;
  private static String endpoint;
  private static String sas;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(
            "azurite-blob --blobHost 127.0.0.1 --blobPort 0 --inMemoryPersistence --silent"
                .concat(" --disableTelemetry --skipApiVersionCheck")
                .split(" "));
    command.environment().put("AZURITE_ACCOUNTS", ACCOUNT + ":" + KEY);
    azurite = command.directory(folder.toFile()).redirectErrorStream(true).start();
    BufferedReader output = azurite.inputReader(UTF_8);
    String ready =
        output.lines().filter(line -> line.contains("listens")).findFirst().orElseThrow();
    endpoint = ready.substring(ready.indexOf("http")).strip() + "/" + ACCOUNT;
    AccountSasSignatureValues grant =
        new AccountSasSignatureValues(
            OffsetDateTime.now(ZoneOffset.UTC).plusDays(1),
            AccountSasPermission.parse("rwlc"),
            AccountSasService.parse("b"),
            AccountSasResourceType.parse("co"));
    sas =
        new AccountSasImplUtil(grant, null)
            .generateSas(new StorageSharedKeyCredential(ACCOUNT, KEY), Context.NONE);
    HttpRequest create =
        HttpRequest.newBuilder(URI.create(endpoint + "/lake?restype=container&" + sas))
            .PUT(HttpRequest.BodyPublishers.noBody())
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    HttpResponse<String> created =
        HttpClient.newHttpClient().send(create, HttpResponse.BodyHandlers.ofString());
    assertThat(created.statusCode()).as(created.body()).isEqualTo(201);
  }

  @AfterAll
  static void stop() {
    azurite.destroyForcibly();
  }

  @Override
  String scheme() {
    return "az";
  }

  @Override
  Map<String, String> options() {
    return with("azure_storage_account_key", KEY);
  }

  private static Map<String, String> with(String name, String secret) {
    return new HashMap<>(
        Map.of(
            "account_name",
            ACCOUNT,
            "azure_endpoint",
            endpoint,
            "allow_http",
            "true",
            name,
            secret));
  }

  @Test
  void aListingOfSeveralPagesIsWhole() throws IOException {
    for (int i = 0; i < 1001; i++) {
      store.put("f" + i, new byte[0], true);
    }

    assertThat(store.list("")).hasSize(1001);
  }

  @Test
  void aSharedAccessSignatureGivesWhatItGrants() throws IOException {
    Store granted = Stores.open(folder, with("azure_storage_sas_key", "?" + sas));
    granted.put("a", new byte[] {7}, true);

    assertThat(granted.list("")).hasSize(1);
    String located = folder.replace("az://lake", "abfss://lake@account.dfs.core.windows.net");
    assertThat(granted.at(located).read("a")).containsExactly(7);
    assertThatThrownBy(() -> granted.delete("a"))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("403");
  }
}
