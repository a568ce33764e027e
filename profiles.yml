# The connection comes from the environment. `hivetrail hive up` writes a file that sets it for
# a local server, and docs/cluster.md lists the variables for your own.
hivetrail:
  target: hive
  outputs:
    hive:
      type: hive
      host: "{{ env_var('HIVETRAIL_HIVE_HOST', '127.0.0.1') }}"
      port: "{{ env_var('HIVETRAIL_HIVE_PORT', '10000') | as_number }}"
      schema: "{{ env_var('HIVETRAIL_HIVE_SCHEMA', 'hivetrail') }}"
      # dbt-hive's LDAP is SASL PLAIN, which is also what a server without passwords speaks.
      auth_type: "{{ 'KERBEROS' if env_var('HIVETRAIL_HIVE_AUTH', 'plain') == 'kerberos' else 'LDAP' }}"
      username: "{{ env_var('HIVETRAIL_HIVE_USER', 'hivetrail') }}"
      password: "{{ env_var('DBT_ENV_SECRET_HIVE_PASSWORD', 'none') }}"
      kerberos_service_name: "{{ env_var('HIVETRAIL_HIVE_KERBEROS_SERVICE', 'hive') }}"
      use_http_transport: "{{ (env_var('HIVETRAIL_HIVE_TRANSPORT', 'binary') == 'http') | as_bool }}"
      http_path: "{{ env_var('HIVETRAIL_HIVE_HTTP_PATH', 'cliservice') }}"
      # dbt-hive does not verify certificates. The dbt_hivetrail plugin makes it, and sets this
      # variable, so without the plugin TLS stops here instead of sending the password.
      use_ssl: >-
        {{ (env_var('HIVETRAIL_HIVE_TLS', 'false') == 'true'
            and env_var('TLS_NEEDS_HIVETRAIL_INSTALLED_BESIDE_DBT') == 'yes') | as_bool }}
      threads: "{{ env_var('HIVETRAIL_HIVE_THREADS', '1') | as_number }}"
    duckdb:
      type: duckdb
      path: "{{ env_var('HIVETRAIL_DUCKDB', 'warehouse.duckdb') }}"
      threads: 1
      plugins:
        - module: hivetrail.duck.plugin
