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
      # It does not verify TLS certificates, ignores http_path under Kerberos, and knows one host. So those
      # connections are made by the dbt_hivetrail plugin, and without it dbt stops at this value.
      auth_type: >-
        {{ 'NEEDS_HIVETRAIL_INSTALLED'
           if env_var('HIVETRAIL_HIVE_TLS', 'false') | lower not in ['false', '']
              or env_var('HIVETRAIL_HIVE_AUTH', 'plain') == 'kerberos'
              or env_var('HIVETRAIL_HIVE_ZOOKEEPER', '')
              or ',' in env_var('HIVETRAIL_HIVE_HOST', '') or ':' in env_var('HIVETRAIL_HIVE_HOST', '')
           else 'LDAP' }}
      username: "{{ env_var('HIVETRAIL_HIVE_USER', 'hivetrail') }}"
      password: "{{ env_var('DBT_ENV_SECRET_HIVE_PASSWORD', 'no-password-given') }}"
      use_http_transport: "{{ (env_var('HIVETRAIL_HIVE_TRANSPORT', 'binary') == 'http') | as_bool }}"
      http_path: "{{ env_var('HIVETRAIL_HIVE_HTTP_PATH', 'cliservice') }}"
      use_ssl: false
      threads: "{{ env_var('HIVETRAIL_HIVE_THREADS', '1') | as_number }}"
    duckdb:
      type: duckdb
      # The plugin keeps the tables as Parquet, in the folder that HIVETRAIL_DUCKDB names.
      path: ":memory:"
      threads: 1
      plugins:
        - module: hivetrail.engines.duckdb.plugin
