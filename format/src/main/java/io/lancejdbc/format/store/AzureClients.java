package io.lancejdbc.format.store;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.policy.AddHeadersPolicy;
import com.azure.core.http.policy.FixedDelayOptions;
import com.azure.core.http.policy.RetryOptions;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import com.azure.identity.WorkloadIdentityCredentialBuilder;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.BlobServiceVersion;
import com.azure.storage.common.StorageSharedKeyCredential;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Objects;
import java.util.regex.Pattern;
import reactor.core.publisher.Mono;

/** Sets up Microsoft's client from Lance's options. */
final class AzureClients {
  /** No other host that a location names is given credentials. */
  private static final Pattern HOST =
      Pattern.compile(
          "[a-z0-9-]+(\\.[a-z0-9-]+)?\\.(blob|dfs)\\.(core\\.windows\\.net|fabric\\.microsoft\\.com)");

  // Microsoft publishes the emulator's account and key.
  private static final String EMULATOR_ACCOUNT = "devstoreaccount1";
  private static final String EMULATOR_KEY =
      "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==";

  private AzureClients() {}

  static Bucket connect(StoreUri uri, Settings settings) throws StoreException {
    Transport transport = new Transport(settings);
    String account = account(uri, settings);
    BlobServiceClientBuilder client =
        new BlobServiceClientBuilder()
            .endpoint(Settings.url("endpoint", endpoint(uri, account, settings)).toString())
            .httpClient(new AzureTransport(transport::send))
            // The version that Lance speaks, which emulators and older installations know too.
            .serviceVersion(BlobServiceVersion.V2023_11_03)
            .retryOptions(new RetryOptions(new FixedDelayOptions(0, Duration.ofMillis(1))))
            .addPolicy(new AddHeadersPolicy(new HttpHeaders(settings.headers())));
    if (!settings.isOn("skip_signature")) {
      logIn(client, account, settings, new AzureTransport(transport::exchange));
    }
    return new AzureBucket(client.buildAsyncClient().getBlobContainerAsyncClient(uri.bucket()));
  }

  private static String account(StoreUri uri, Settings settings) throws StoreException {
    String named = uri.account();
    if (named == null && settings.isOn("use_emulator")) {
      return Objects.requireNonNullElse(settings.get("account_name"), EMULATOR_ACCOUNT);
    }
    String account = named != null ? named : settings.require("account_name");
    if (!account.matches("[\\w-]+")) {
      throw Settings.invalid("account_name", "is not the name of an account");
    }
    return account;
  }

  private static String endpoint(StoreUri uri, String account, Settings settings)
      throws StoreException {
    if (settings.isOn("use_emulator")) {
      String emulator = settings.get("azurite_blob_storage_url");
      return Objects.requireNonNullElse(emulator, "http://127.0.0.1:10000") + "/" + account;
    }
    String endpoint = settings.get("endpoint");
    if (endpoint != null) {
      return endpoint;
    }
    String host = uri.host();
    if (host == null || host.equals(account)) {
      boolean fabric = settings.isOn("use_fabric_endpoint");
      return account + (fabric ? ".blob.fabric.microsoft.com" : ".blob.core.windows.net");
    }
    if (!HOST.matcher(host).matches()) {
      throw Settings.invalid("endpoint", "is needed for a host that is not Azure's");
    }
    return host.replace(".dfs.", ".blob.");
  }

  /** Takes the first kind of credentials that is there, in Lance's order. */
  private static void logIn(
      BlobServiceClientBuilder client, String account, Settings settings, HttpClient http) {
    String token = settings.get("token", "bearer_token");
    String key = settings.get("account_key", "access_key", "master_key");
    String sas = settings.get("sas_token", "sas_key");
    boolean isApplication =
        settings.get("client_id") != null
            && settings.get("tenant_id", "authority_id") != null
            && (settings.get("client_secret") != null
                || settings.get("federated_token_file") != null);
    if (token != null) {
      client.credential(request -> Mono.just(new AccessToken(token, OffsetDateTime.MAX)));
    } else if (key != null) {
      client.credential(new StorageSharedKeyCredential(account, key));
    } else if (isApplication) {
      client.credential(reporting(application(settings, http)));
    } else if (sas != null) {
      client.sasToken(sas);
    } else if (settings.isOn("use_emulator")) {
      client.credential(new StorageSharedKeyCredential(account, EMULATOR_KEY));
    } else if (settings.isOn("use_azure_cli")) {
      client.credential(reporting(new AzureCliCredentialBuilder().build()));
    } else {
      client.credential(
          reporting(
              new ManagedIdentityCredentialBuilder()
                  .httpClient(http)
                  .clientId(settings.get("client_id"))
                  .objectId(settings.get("object_id"))
                  .resourceId(settings.get("msi_resource_id"))
                  .build()));
    }
  }

  private static TokenCredential application(Settings settings, HttpClient http) {
    String authority =
        Objects.requireNonNullElse(
            settings.get("authority_host"), "https://login.microsoftonline.com/");
    String tokenFile = settings.get("federated_token_file");
    if (tokenFile != null) {
      return new WorkloadIdentityCredentialBuilder()
          .httpClient(http)
          .authorityHost(authority)
          .disableInstanceDiscovery()
          .tenantId(settings.get("tenant_id", "authority_id"))
          .clientId(settings.get("client_id"))
          .tokenFilePath(tokenFile)
          .build();
    }
    return new ClientSecretCredentialBuilder()
        .httpClient(http)
        .authorityHost(authority)
        .disableInstanceDiscovery()
        .tenantId(settings.get("tenant_id", "authority_id"))
        .clientId(settings.get("client_id"))
        .clientSecret(settings.get("client_secret"))
        .build();
  }

  private static TokenCredential reporting(TokenCredential source) {
    return request ->
        Mono.fromCallable(() -> source.getTokenSync(request))
            .onErrorMap(failure -> new UncheckedIOException(StoreException.noCredentials("Azure")));
  }
}
