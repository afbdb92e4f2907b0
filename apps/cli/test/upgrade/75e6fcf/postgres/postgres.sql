SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA hooman;
CREATE SCHEMA hooman_jobs;
CREATE TYPE hooman_jobs.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);
CREATE FUNCTION hooman.count_backlog() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
    INSERT INTO hooman.backlogs
    VALUES (new.server, current_setting('application_name'), CASE WHEN new.open THEN 1 ELSE -1 END)
    ON CONFLICT (server, writer) DO UPDATE SET open = backlogs.open + excluded.open;
    RETURN NULL;
  END $$;
CREATE FUNCTION hooman.fingerprint(text) RETURNS bytea
    LANGUAGE sql IMMUTABLE STRICT
    RETURN sha256(decode(replace($1, chr(92), (chr(92) || chr(92))), 'escape'::text));
CREATE FUNCTION hooman.stem(text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN COALESCE((ts_lexize('english_stem'::regdictionary, "left"($1, 100)))[1], "left"($1, 100));
CREATE FUNCTION hooman_jobs.create_queue(queue_name text, options jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN
      WITH q as (
        INSERT INTO hooman_jobs.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          hooman_jobs.job_now(),
          hooman_jobs.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;
      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;
      EXECUTE format('CREATE TABLE hooman_jobs.%I (LIKE hooman_jobs.job INCLUDING DEFAULTS)', tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$ALTER TABLE hooman_jobs.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$ALTER TABLE hooman_jobs.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES hooman_jobs.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$ALTER TABLE hooman_jobs.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES hooman_jobs.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i11 ON hooman_jobs.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON hooman_jobs.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i7 ON hooman_jobs.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i9 ON hooman_jobs.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i12 ON hooman_jobs.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON hooman_jobs.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i14 ON hooman_jobs.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i15 ON hooman_jobs.job (name, created_on)$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i16 ON hooman_jobs.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i17 ON hooman_jobs.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);
      IF options->>'policy' = 'short' THEN
        EXECUTE hooman_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON hooman_jobs.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE hooman_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON hooman_jobs.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE hooman_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON hooman_jobs.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE hooman_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON hooman_jobs.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE hooman_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON hooman_jobs.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE hooman_jobs.job_table_format($cmd$CREATE INDEX job_i10 ON hooman_jobs.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE hooman_jobs.job_table_format($cmd$ALTER TABLE hooman_jobs.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;
      EXECUTE format('ALTER TABLE hooman_jobs.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE hooman_jobs.job ATTACH PARTITION hooman_jobs.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $_$;
CREATE FUNCTION hooman_jobs.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM hooman_jobs.queue
      WHERE name = queue_name
      INTO v_table, v_partition;
      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS hooman_jobs.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM hooman_jobs.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM hooman_jobs.queue WHERE name = queue_name;
    END;
    $$;
CREATE FUNCTION hooman_jobs.job_now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
      SELECT pg_catalog.now();
    $$;
CREATE FUNCTION hooman_jobs.job_table_format(command text, table_name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\.job\y', '.%1$I', 'g'),
          '\yjob_i(\d+)', '%1$s_i\1', 'g'
        ),
        table_name
      );
    $_$;
CREATE FUNCTION hooman_jobs.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM hooman_jobs.queue WHERE name = queue_name;
      END IF;
      IF tbl_name IS NOT NULL THEN
        EXECUTE hooman_jobs.job_table_format(command, tbl_name);
        RETURN;
      END IF;
      EXECUTE hooman_jobs.job_table_format(command, 'job_common');
      FOR tbl IN SELECT table_name FROM hooman_jobs.queue WHERE partition = true
      LOOP
        EXECUTE hooman_jobs.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$;
CREATE FUNCTION hooman_jobs.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM hooman_jobs.queue WHERE name = queue_name;
      END IF;
      IF tbl_name IS NOT NULL THEN
        INSERT INTO hooman_jobs.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          hooman_jobs.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;
      INSERT INTO hooman_jobs.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        hooman_jobs.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        hooman_jobs.job_table_format(command, queue.table_name)
      FROM hooman_jobs.queue
      WHERE partition = true;
    END;
    $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE hooman.backlogs (
    server text NOT NULL,
    writer text NOT NULL,
    open bigint NOT NULL
);
CREATE TABLE hooman.commits (
    writer text NOT NULL,
    serial bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE hooman.conversations (
    conversation text NOT NULL,
    state text NOT NULL
);
CREATE TABLE hooman.decisions (
    id bigint NOT NULL,
    at bigint NOT NULL,
    message bigint NOT NULL,
    decision text NOT NULL
);
ALTER TABLE hooman.decisions ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME hooman.decisions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hooman.events (
    message bigint NOT NULL,
    event text NOT NULL,
    origin text NOT NULL,
    preview text NOT NULL,
    files text[] NOT NULL
);
CREATE TABLE hooman.files (
    path text NOT NULL,
    part integer NOT NULL,
    bytes bytea NOT NULL,
    stored_at bigint NOT NULL
);
CREATE TABLE hooman.grants (
    id bigint NOT NULL,
    server text NOT NULL,
    "user" text NOT NULL,
    conversation text NOT NULL,
    action text NOT NULL,
    granted_at bigint NOT NULL,
    used_at bigint NOT NULL
);
ALTER TABLE hooman.grants ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME hooman.grants_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hooman.imports (
    at bigint NOT NULL,
    source text NOT NULL
);
CREATE TABLE hooman.line (
    conversation text NOT NULL,
    ticket bigint NOT NULL,
    server text NOT NULL,
    paused_until bigint DEFAULT 0 NOT NULL,
    holder bigint
);
ALTER TABLE hooman.line ALTER COLUMN ticket ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME hooman.line_ticket_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hooman.mail (
    id bigint NOT NULL,
    recipient bigint NOT NULL,
    letter text NOT NULL
);
ALTER TABLE hooman.mail ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hooman.mail_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hooman.memories (
    id bigint NOT NULL,
    scope text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    content text NOT NULL,
    updated_at bigint NOT NULL,
    key_terms tsvector NOT NULL,
    terms tsvector NOT NULL
);
ALTER TABLE hooman.memories ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hooman.memories_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hooman.messages (
    id bigint NOT NULL,
    server text NOT NULL,
    event_id text,
    conversation text NOT NULL,
    "user" text,
    reply_id text NOT NULL,
    coalesce_key text,
    is_command boolean NOT NULL,
    state text NOT NULL,
    open boolean NOT NULL,
    reason text,
    attempts text,
    steps text,
    usage text,
    received_at bigint NOT NULL,
    started_at bigint,
    ended_at bigint
);
ALTER TABLE hooman.messages ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME hooman.messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hooman.nodes (
    id bigint NOT NULL,
    name text NOT NULL,
    writer text NOT NULL,
    slots integer NOT NULL,
    joined_at bigint NOT NULL
);
ALTER TABLE hooman.nodes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hooman.nodes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hooman.records (
    namespace text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
CREATE TABLE hooman.replies (
    "position" bigint NOT NULL,
    id text NOT NULL,
    message bigint NOT NULL,
    server text NOT NULL,
    chat text NOT NULL,
    state text NOT NULL,
    stored_at bigint NOT NULL,
    due_at bigint,
    failures integer DEFAULT 0 NOT NULL,
    error text,
    reply text NOT NULL,
    files text[] NOT NULL
);
ALTER TABLE hooman.replies ALTER COLUMN "position" ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME hooman.replies_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE hooman.servers (
    server text NOT NULL,
    holder bigint,
    plain text[] DEFAULT '{}'::text[] NOT NULL,
    report text
);
CREATE TABLE hooman.spending (
    per text NOT NULL,
    name text NOT NULL,
    hour bigint NOT NULL,
    turns bigint NOT NULL,
    input_tokens double precision NOT NULL,
    output_tokens double precision NOT NULL,
    usd double precision NOT NULL,
    writer text DEFAULT current_setting('application_name'::text) NOT NULL
);
CREATE TABLE hooman.versions (
    version integer NOT NULL
);
CREATE TABLE hooman_jobs.bam (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    queue text,
    table_name text NOT NULL,
    command text NOT NULL,
    error text,
    created_on timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone
);
CREATE TABLE hooman_jobs.instance (
    id uuid NOT NULL,
    name text,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    node_version text NOT NULL,
    application_name text,
    heartbeat_seconds integer NOT NULL,
    supervise boolean NOT NULL,
    schedule boolean NOT NULL,
    migrate boolean NOT NULL,
    persist_queue_stats boolean NOT NULL,
    persist_warnings boolean NOT NULL,
    pool_max integer,
    pool_total integer,
    pool_idle integer,
    pool_waiting integer,
    workers jsonb DEFAULT '[]'::jsonb NOT NULL,
    metrics jsonb,
    config jsonb DEFAULT '{}'::jsonb NOT NULL,
    crash_restarts integer DEFAULT 0 NOT NULL,
    crash_restarts_since timestamp with time zone,
    started_on timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat_on timestamp with time zone DEFAULT now() NOT NULL,
    stopped_on timestamp with time zone
);
CREATE TABLE hooman_jobs.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state hooman_jobs.job_state DEFAULT 'created'::hooman_jobs.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean
)
PARTITION BY LIST (name);
CREATE TABLE hooman_jobs.job_common (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state hooman_jobs.job_state DEFAULT 'created'::hooman_jobs.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))
);
CREATE TABLE hooman_jobs.job_dependency (
    child_name text NOT NULL,
    child_id uuid NOT NULL,
    parent_name text NOT NULL,
    parent_id uuid NOT NULL
);
CREATE TABLE hooman_jobs.queue (
    name text NOT NULL,
    policy text NOT NULL,
    retry_limit integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    retry_delay_max integer,
    expire_seconds integer NOT NULL,
    retention_seconds integer NOT NULL,
    deletion_seconds integer NOT NULL,
    dead_letter text,
    partition boolean NOT NULL,
    table_name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    blocked_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    warning_queued integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    retained_count integer,
    retained_on timestamp with time zone,
    created_delta integer DEFAULT 0 NOT NULL,
    completed_delta integer DEFAULT 0 NOT NULL,
    failed_delta integer DEFAULT 0 NOT NULL,
    delta_on timestamp with time zone,
    delta_seconds integer,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    ready_history integer[] DEFAULT '{}'::integer[] NOT NULL,
    heartbeat_seconds integer,
    notify boolean DEFAULT false NOT NULL,
    paused_on timestamp with time zone,
    singletons_active text[],
    monitor_claim_on timestamp with time zone,
    monitor_on timestamp with time zone,
    maintain_on timestamp with time zone,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT queue_check CHECK ((dead_letter IS DISTINCT FROM name))
);
CREATE TABLE hooman_jobs.queue_stats (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (captured_on);
CREATE TABLE hooman_jobs.schedule (
    name text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    kind text DEFAULT 'cron'::text NOT NULL,
    cron text NOT NULL,
    timezone text DEFAULT 'UTC'::text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    last_job_id uuid,
    sent_on timestamp with time zone,
    CONSTRAINT schedule_kind_check CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))
);
CREATE TABLE hooman_jobs.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE hooman_jobs.version (
    version integer NOT NULL,
    cron_on timestamp with time zone,
    bam_on timestamp with time zone,
    flow_on timestamp with time zone,
    reindex_on timestamp with time zone,
    monitor_backoff_on timestamp with time zone
);
CREATE TABLE hooman_jobs.warning (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    message text NOT NULL,
    data jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY hooman_jobs.job ATTACH PARTITION hooman_jobs.job_common DEFAULT;
INSERT INTO hooman.backlogs VALUES ('chat', 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d', 2);
INSERT INTO hooman.commits VALUES ('hooman 6e29002b-e382-4db2-968e-b101e8b8344d', 64, '{{iso 2107774}}');
INSERT INTO hooman.conversations VALUES ('chat:hooman/channel:assistant', '{"binding":{"agent":"builtin","since":1,"used":true,"session":"e4555f2a-89c2-457a-80db-66a8ba807db0","models":{"current":"main","available":["main"]}}}');
INSERT INTO hooman.conversations VALUES ('chat:hooman/channel:crashes', '{"binding":{"agent":"default","since":2,"used":false,"session":"74374f65-e073-436f-978a-f0f0687d3b40","models":{"current":"quick","available":["quick","deep"]}}}');
INSERT INTO hooman.conversations VALUES ('chat:hooman/channel:kitchen', '{"binding":{"agent":"default","since":3,"used":true,"session":"ad759d92-77fe-4710-91f1-d98969bb81b5","models":{"current":"quick","available":["quick","deep"]}}}');
INSERT INTO hooman.conversations VALUES ('chat:hooman/channel:offline', '{"binding":{"agent":"default","since":4,"used":true,"session":"a602f599-9798-4e1d-8e3f-c3147e94102f","models":{"current":"quick","available":["quick","deep"]}}}');
INSERT INTO hooman.conversations VALUES ('chat:hooman/channel:busy', '{"binding":{"agent":"default","since":5,"used":true,"session":"9247876b-7e4c-4433-a8f6-952feb2e3bd7","models":{"current":"quick","available":["quick","deep"]}}}');
INSERT INTO hooman.decisions VALUES (1, {{ms 2107611}}, 3, '{"at":{{ms 2107611}},"message":3,"conversation":"chat:hooman/channel:kitchen","requester":"chat:ana","allowed":true,"by":"person chat:ana","action":"agent:execute(make)","input":"{\"command\":\"make\"}"}');
INSERT INTO hooman.decisions VALUES (2, {{ms 2107621}}, 3, '{"at":{{ms 2107621}},"message":3,"conversation":"chat:hooman/channel:kitchen","requester":"chat:ana","allowed":true,"by":"own tool","action":"memory_store","input":"{\"key\":\"drink\",\"content\":\"green tea\"}"}');
INSERT INTO hooman.decisions VALUES (3, {{ms 2107634}}, 3, '{"at":{{ms 2107634}},"message":3,"conversation":"chat:hooman/channel:kitchen","requester":"chat:ana","allowed":true,"by":"rule cron__*","action":"cron__add_job","input":"{\"schedule\":\"1h\",\"prompt\":\"water the plants\"}"}');
INSERT INTO hooman.events VALUES (1, '{"id":"ac03e252-0ce5-4201-ad3a-fe98cd5e2ddc","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"assistant"},"content":"My cat is called Miso","takesReplies":true}', '{"server":"chat","user":"ana","session":"assistant"}', 'My cat is called Miso', '{}');
INSERT INTO hooman.events VALUES (2, '{"id":"7937af6b-2c5b-4d44-94b7-83da4ef8b569","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"crashes"},"content":"poison","takesReplies":true}', '{"server":"chat","user":"ana","session":"crashes"}', 'poison', '{}');
INSERT INTO hooman.events VALUES (3, '{"id":"first-event","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"kitchen"},"content":"set up","takesReplies":true}', '{"server":"chat","user":"ana","session":"kitchen"}', 'set up', '{}');
INSERT INTO hooman.events VALUES (4, '{"id":"6c1682c2-d355-4c5f-8fe9-dca14ed4521c","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"offline"},"content":"undelivered","takesReplies":true}', '{"server":"chat","user":"ana","session":"offline"}', 'undelivered', '{}');
INSERT INTO hooman.events VALUES (5, '{"id":"8c513b2e-f314-4c81-88c8-289f49c334d1","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"busy"},"content":"cut off","takesReplies":true}', '{"server":"chat","user":"ana","session":"busy"}', 'cut off', '{}');
INSERT INTO hooman.events VALUES (6, '{"id":"f0c4e692-4a16-40d7-af31-8fbb5cd27485","channel":"hooman/channel","origin":{"server":"chat","user":"ana","session":"busy"},"content":"waiting","takesReplies":true}', '{"server":"chat","user":"ana","session":"busy"}', 'waiting', '{}');
INSERT INTO hooman.grants VALUES (1, 'chat', 'ana', 'chat:hooman/channel:kitchen', 'agent:execute(make)', {{ms 2107615}}, {{ms 2107615}});
INSERT INTO hooman.line VALUES ('chat:hooman/channel:busy', 11, 'chat', 0, NULL);
INSERT INTO hooman.memories OVERRIDING SYSTEM VALUE VALUES (1, '["chat:hooman/channel:kitchen"]', 'drink', 'green tea', {{ms 2107622}}, '''drink''', '''drink'' ''green'' ''tea''');
INSERT INTO hooman.messages VALUES (1, 'chat', 'ac03e252-0ce5-4201-ad3a-fe98cd5e2ddc', 'chat:hooman/channel:assistant', 'ana', 'myen7a7c-282ffe922e0d', NULL, false, 'finished', false, NULL, NULL, '{"at":{{ms 2107144}},"kind":"session","detail":"builtin e4555f2a-89c2-457a-80db-66a8ba807db0"}
', '{"inputTokens":140,"outputTokens":7}', {{ms 2106984}}, {{ms 2106996}}, {{ms 2107304}});
INSERT INTO hooman.messages VALUES (2, 'chat', '7937af6b-2c5b-4d44-94b7-83da4ef8b569', 'chat:hooman/channel:crashes', 'ana', 'myen7agh-db433181b870', NULL, false, 'set-aside', false, 'The agent crashed each time it worked on this message, so it was set aside.', '{"crashes":4,"interruptions":0,"cutOff":true,"counted":true}', '{"at":{{ms 2107334}},"kind":"session","detail":"default 74374f65-e073-436f-978a-f0f0687d3b40"}
{"at":{{ms 2107344}},"kind":"setback","detail":"The agent \"default\" exited with code 0."}
{"at":{{ms 2107386}},"kind":"session","detail":"default 74374f65-e073-436f-978a-f0f0687d3b40"}
{"at":{{ms 2107394}},"kind":"setback","detail":"The agent \"default\" exited with code 0."}
{"at":{{ms 2107441}},"kind":"session","detail":"default 74374f65-e073-436f-978a-f0f0687d3b40"}
{"at":{{ms 2107453}},"kind":"setback","detail":"The agent \"default\" exited with code 0."}
{"at":{{ms 2107507}},"kind":"session","detail":"default 74374f65-e073-436f-978a-f0f0687d3b40"}
{"at":{{ms 2107519}},"kind":"setback","detail":"The agent crashed each time it worked on this message, so it was set aside."}
', '{}', {{ms 2107313}}, {{ms 2107453}}, {{ms 2107519}});
INSERT INTO hooman.messages VALUES (3, 'chat', 'first-event', 'chat:hooman/channel:kitchen', 'ana', 'myen7anw-07c4c1dce1cd', NULL, false, 'finished', false, NULL, NULL, '{"at":{{ms 2107596}},"kind":"session","detail":"default ad759d92-77fe-4710-91f1-d98969bb81b5"}
{"at":{{ms 2107599}},"kind":"tool","detail":"make"}
', '{"inputTokens":1000,"outputTokens":500}', {{ms 2107580}}, {{ms 2107591}}, {{ms 2107656}});
INSERT INTO hooman.messages VALUES (4, 'chat', '6c1682c2-d355-4c5f-8fe9-dca14ed4521c', 'chat:hooman/channel:offline', 'ana', 'myen7aqg-933f8c2b8538', NULL, false, 'finished', false, NULL, NULL, '{"at":{{ms 2107696}},"kind":"session","detail":"default a602f599-9798-4e1d-8e3f-c3147e94102f"}
', '{}', {{ms 2107672}}, {{ms 2107686}}, {{ms 2107696}});
INSERT INTO hooman.messages VALUES (6, 'chat', 'f0c4e692-4a16-40d7-af31-8fbb5cd27485', 'chat:hooman/channel:busy', 'ana', 'myen7arc-3f4239a35c59', NULL, false, 'waiting', true, NULL, NULL, NULL, NULL, {{ms 2107704}}, NULL, NULL);
INSERT INTO hooman.messages VALUES (5, 'chat', '8c513b2e-f314-4c81-88c8-289f49c334d1', 'chat:hooman/channel:busy', 'ana', 'myen7arc-2ad3615a7479', NULL, false, 'waiting', true, 'The daemon stopped.', '{"crashes":0,"interruptions":0,"cutOff":true,"counted":true}', '{"at":{{ms 2107732}},"kind":"session","detail":"default 9247876b-7e4c-4433-a8f6-952feb2e3bd7"}
{"at":{{ms 2107739}},"kind":"setback","detail":"The daemon stopped."}
', '{}', {{ms 2107704}}, {{ms 2107726}}, NULL);
INSERT INTO hooman.records VALUES ('channel:telegram', 'pairing', '[]');
INSERT INTO hooman.records VALUES ('channel:telegram', 'paired/42', '{"user":"42","name":"Bob"}');
INSERT INTO hooman.records VALUES ('agent:builtin', 'conversation/FI3UNifF5ZTZEK2vsxz_PV0KMqmyvHbLGRA734v4_Bc', '"e4555f2a-89c2-457a-80db-66a8ba807db0"');
INSERT INTO hooman.records VALUES ('agent:builtin', 'entry/e4555f2a-89c2-457a-80db-66a8ba807db0/0', '{"role":"user","content":[{"type":"text","text":"Message from {\"server\":\"chat\",\"user\":\"ana\",\"session\":\"assistant\"}. Your final message is posted there. To post nothing, answer NO_REPLY.\n\n```\nMy cat is called Miso\n```"}]}');
INSERT INTO hooman.records VALUES ('agent:builtin', 'session/e4555f2a-89c2-457a-80db-66a8ba807db0', '{"cwd":"{{HOME}}/workspaces/chat_assistant-148dd43627c5e594d910adaf","first":0,"next":2,"title":"Message from {\"server\":\"chat\",\"user\":\"ana\",\"session\":\"assistant\"}. Your final me","updatedAt":"{{iso 2107298}}","measured":{"tokens":107,"upTo":2}}');
INSERT INTO hooman.records VALUES ('agent:builtin', 'entry/e4555f2a-89c2-457a-80db-66a8ba807db0/1', '{"role":"assistant","content":[{"type":"custom","kind":"anthropic.message_start","providerOptions":{"anthropic":{"id":"m","model":null,"usage":{"input_tokens":60,"cache_read_input_tokens":40}}}},{"type":"text","text":"Noted."}]}');
INSERT INTO hooman.records VALUES ('returns', '83b3c15a511705c1fd88a2288643702f', '{"server":"cron","origin":{"server":"chat","user":"ana","session":"kitchen"},"private":false,"takesReplies":true}');
INSERT INTO hooman.records VALUES ('channel:cron', 'job/314f08ae', '{"id":"314f08ae","prompt":"water the plants","when":{"schedule":"1h","timezone":"UTC"},"schedule":{"kind":"at","time":{{ms 5707649}}},"catchUp":true,"owner":"chat:ana","returnToken":"83b3c15a511705c1fd88a2288643702f","state":{"due":{{ms 5707649}}}}');
INSERT INTO hooman.replies VALUES (1, 'myen7a7c-282ffe922e0d', 1, 'chat', 'assistant', 'delivered', {{ms 2107304}}, NULL, 0, NULL, '{"id":"myen7a7c-282ffe922e0d","origin":{"server":"chat","user":"ana","session":"assistant"},"kind":"answer","text":"Noted."}', '{}');
INSERT INTO hooman.replies VALUES (2, 'myen7am7-6408e5359bbd', 2, 'chat', 'crashes', 'delivered', {{ms 2107519}}, NULL, 0, NULL, '{"id":"myen7am7-6408e5359bbd","origin":{"server":"chat","user":"ana","session":"crashes"},"kind":"notice","text":"The agent crashed each time it worked on this message, so it was set aside. The message is kept, and an operator can retry it."}', '{}');
INSERT INTO hooman.replies VALUES (3, 'myen7anw-07c4c1dce1cd', 3, 'chat', 'kitchen', 'delivered', {{ms 2107656}}, NULL, 0, NULL, '{"id":"myen7anw-07c4c1dce1cd","origin":{"server":"chat","user":"ana","session":"kitchen"},"kind":"answer","text":"All set."}', '{}');
INSERT INTO hooman.replies VALUES (4, 'myen7aqg-933f8c2b8538', 4, 'chat', 'offline', 'pending', {{ms 2107696}}, {{ms 2107801}}, 1, 'not now', '{"id":"myen7aqg-933f8c2b8538","origin":{"server":"chat","user":"ana","session":"offline"},"kind":"answer","text":"re: undelivered"}', '{}');
INSERT INTO hooman.servers VALUES ('local', NULL, '{}', '{"view":{"name":"local","index":0,"serverInfo":{"name":"hooman-local","version":"1"},"capabilities":{"experimental":{"hooman/channel":{},"hooman/channel/ack":{},"hooman/channel/reply":{},"hooman/channel/permission":{},"hooman/channel/ask":{}}},"tools":[],"state":"connected"},"listed":true,"connection":"318a0122-c59c-4ff3-8bf9-a7918e3ffa11"}');
INSERT INTO hooman.servers VALUES ('chat', NULL, '{}', '{"view":{"name":"chat","index":0,"state":"connected","protocolVersion":"2025-06-18","serverInfo":{"name":"fake","version":"1"},"capabilities":{"tools":{"listChanged":true},"experimental":{"hooman/channel":{},"hooman/channel/ack":{},"hooman/channel/reply":{},"hooman/channel/permission":{},"hooman/channel/ask":{}}},"tools":[]},"listed":true,"connection":"6ddb6632-f839-48a1-bef2-5c6dff03b2a4"}');
INSERT INTO hooman.servers VALUES ('cron', NULL, '{}', '{"view":{"name":"cron","index":1,"state":"connected","protocolVersion":"2025-11-25","serverInfo":{"name":"cron","version":"0.0.0"},"capabilities":{"tools":{},"experimental":{"hooman/channel":{},"hooman/channel/ack":{},"hooman/channel/status":{},"hooman/channel/return":{},"hooman/user":{"path":"meta.user"},"hooman/session":{"path":"meta.session"},"hooman/thread":{"path":"meta.thread"}}},"instructions":"Use add_job for reminders and recurring work, and tell the person the next run that it returns. An event from this server is a job that has come due: do what its prompt says, and do not schedule it again.","tools":[{"name":"add_job","description":"Schedules a prompt. Its answer goes to this chat. Returns the job with its next runs.","inputSchema":{"type":"object","properties":{"schedule":{"type":"string","maxLength":200,"description":"A cron expression of 5 or 6 fields (\"0 9 * * 1-5\"), an ISO time, a delay (\"20m\", \"1h30m\") or an interval (\"every 2h\")"},"prompt":{"type":"string","minLength":1,"maxLength":20000,"description":"What to do when the time comes. It runs without this conversation, so it must stand alone."},"once":{"description":"Run only at the first match. A time or a delay runs once anyway.","type":"boolean"},"timezone":{"description":"An IANA name such as Europe/Berlin","type":"string"},"catch_up":{"description":"Run once, late, if the daemon was down at the time. The default is true.","type":"boolean"}},"required":["schedule","prompt"],"additionalProperties":false},"annotations":{"readOnlyHint":false,"destructiveHint":false,"idempotentHint":false,"openWorldHint":false}},{"name":"list_jobs","description":"Lists your jobs with their next runs. An operator sees everybody''s.","inputSchema":{"type":"object","properties":{},"additionalProperties":false},"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":false}},{"name":"update_job","description":"Changes, pauses or resumes a job. With a new prompt, its answers go to this chat from then on.","inputSchema":{"type":"object","properties":{"id":{"type":"string","description":"The job''s id, from list_jobs"},"schedule":{"type":"string","maxLength":200,"description":"A cron expression of 5 or 6 fields (\"0 9 * * 1-5\"), an ISO time, a delay (\"20m\", \"1h30m\") or an interval (\"every 2h\")"},"prompt":{"type":"string","minLength":1,"maxLength":20000,"description":"What to do when the time comes. It runs without this conversation, so it must stand alone."},"once":{"description":"Run only at the first match. A time or a delay runs once anyway.","type":"boolean"},"timezone":{"description":"An IANA name such as Europe/Berlin","type":"string"},"catch_up":{"description":"Run once, late, if the daemon was down at the time. The default is true.","type":"boolean"},"paused":{"type":"boolean"}},"required":["id"],"additionalProperties":false},"annotations":{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":false,"openWorldHint":false}},{"name":"remove_job","description":"Removes a job for good.","inputSchema":{"type":"object","properties":{"id":{"type":"string","description":"The job''s id, from list_jobs"}},"required":["id"],"additionalProperties":false},"annotations":{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":true,"openWorldHint":false}}]},"listed":true,"connection":"2c1312d2-a7d6-42ab-b14c-f75f1b000640","status":{"state":"ok"}}');
INSERT INTO hooman.servers VALUES ('tracker', NULL, '{1d09fd6050be83cb4d7ac446c2cad95841c0ac9f3274887e6375e6c601666f4e}', '{"view":{"name":"tracker","index":3,"state":"starting","tools":[]},"listed":false}');
INSERT INTO hooman.servers VALUES ('telegram', NULL, '{}', '{"view":{"name":"telegram","index":2,"state":"connected","protocolVersion":"2025-11-25","serverInfo":{"name":"telegram","version":"0.0.0"},"capabilities":{"tools":{},"experimental":{"hooman/channel":{},"hooman/channel/ack":{},"hooman/channel/status":{},"hooman/channel/permission":{},"hooman/channel/ask":{},"hooman/channel/pair":{},"hooman/channel/reply":{"tool":{"name":"send_message","text":"text","args":{"chat_id":"session"}}},"hooman/user":{"path":"meta.user"},"hooman/session":{"path":"meta.session"},"hooman/thread":{"path":"meta.thread"}}},"instructions":"Messages from Telegram are read on a phone: keep answers short. An event''s chat_id and message_id are what these tools take. They reach only chats that are admitted.","tools":[{"name":"send_message","description":"Sends a message to a Telegram chat. A long one is split. Returns the ids of the messages.","inputSchema":{"type":"object","properties":{"chat_id":{"description":"A chat''s id, with a colon and the topic for a topic: \"42\" or \"-1001234:55\"","anyOf":[{"type":"string","pattern":"^-?[1-9]\\d{0,15}(:\\d{1,10})?$"},{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}]},"text":{"type":"string","minLength":1,"description":"Markdown"},"files":{"description":"Paths of files to attach","maxItems":10,"type":"array","items":{"type":"string"}}},"required":["chat_id","text"],"additionalProperties":false},"annotations":{"readOnlyHint":false,"destructiveHint":false,"idempotentHint":false,"openWorldHint":true}},{"name":"edit_message","description":"Replaces the text of a message that the bot sent.","inputSchema":{"type":"object","properties":{"chat_id":{"description":"A chat''s id, with a colon and the topic for a topic: \"42\" or \"-1001234:55\"","anyOf":[{"type":"string","pattern":"^-?[1-9]\\d{0,15}(:\\d{1,10})?$"},{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}]},"message_id":{"type":"integer","exclusiveMinimum":0,"maximum":9007199254740991},"text":{"type":"string","minLength":1,"maxLength":4096,"description":"Markdown"}},"required":["chat_id","message_id","text"],"additionalProperties":false},"annotations":{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":true,"openWorldHint":true}},{"name":"delete_message","description":"Deletes a message that is less than 48 hours old. In a group, another''s takes admin rights.","inputSchema":{"type":"object","properties":{"chat_id":{"description":"A chat''s id, with a colon and the topic for a topic: \"42\" or \"-1001234:55\"","anyOf":[{"type":"string","pattern":"^-?[1-9]\\d{0,15}(:\\d{1,10})?$"},{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}]},"message_id":{"type":"integer","exclusiveMinimum":0,"maximum":9007199254740991}},"required":["chat_id","message_id"],"additionalProperties":false},"annotations":{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":true,"openWorldHint":true}},{"name":"react","description":"Sets the bot''s reaction to a message, or without an emoji takes it away.","inputSchema":{"type":"object","properties":{"chat_id":{"description":"A chat''s id, with a colon and the topic for a topic: \"42\" or \"-1001234:55\"","anyOf":[{"type":"string","pattern":"^-?[1-9]\\d{0,15}(:\\d{1,10})?$"},{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}]},"message_id":{"type":"integer","exclusiveMinimum":0,"maximum":9007199254740991},"emoji":{"description":"One of Telegram''s reactions, such as 👍 👎 ❤ 🔥 🎉 👀","type":"string"}},"required":["chat_id","message_id"],"additionalProperties":false},"annotations":{"readOnlyHint":false,"destructiveHint":true,"idempotentHint":true,"openWorldHint":true}},{"name":"forward_message","description":"Forwards a message from one chat to another.","inputSchema":{"type":"object","properties":{"from_chat_id":{"description":"A chat''s id, with a colon and the topic for a topic: \"42\" or \"-1001234:55\"","anyOf":[{"type":"string","pattern":"^-?[1-9]\\d{0,15}(:\\d{1,10})?$"},{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}]},"message_id":{"type":"integer","exclusiveMinimum":0,"maximum":9007199254740991},"chat_id":{"description":"A chat''s id, with a colon and the topic for a topic: \"42\" or \"-1001234:55\"","anyOf":[{"type":"string","pattern":"^-?[1-9]\\d{0,15}(:\\d{1,10})?$"},{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}]}},"required":["from_chat_id","message_id","chat_id"],"additionalProperties":false},"annotations":{"readOnlyHint":false,"destructiveHint":false,"idempotentHint":false,"openWorldHint":true}},{"name":"get_chat","description":"Looks up a chat''s name, kind and description.","inputSchema":{"type":"object","properties":{"chat_id":{"description":"A chat''s id, with a colon and the topic for a topic: \"42\" or \"-1001234:55\"","anyOf":[{"type":"string","pattern":"^-?[1-9]\\d{0,15}(:\\d{1,10})?$"},{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991}]}},"required":["chat_id"],"additionalProperties":false},"annotations":{"readOnlyHint":true,"destructiveHint":false,"idempotentHint":true,"openWorldHint":true}}]},"listed":true,"connection":"22b036a2-2e69-4b5d-89f8-2dd5d82cf774","status":{"state":"ok","detail":"@test_bot"}}');
INSERT INTO hooman.spending VALUES ('conversation', 'chat:hooman/channel:assistant', {{ms 0}}, 1, 140, 7, 0, 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d');
INSERT INTO hooman.spending VALUES ('route', 'chat:assistant:*', {{ms 0}}, 1, 140, 7, 0, 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d');
INSERT INTO hooman.spending VALUES ('conversation', 'chat:hooman/channel:crashes', {{ms 0}}, 1, 0, 0, 0, 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d');
INSERT INTO hooman.spending VALUES ('conversation', 'chat:hooman/channel:kitchen', {{ms 0}}, 1, 1000, 500, 0, 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d');
INSERT INTO hooman.spending VALUES ('conversation', 'chat:hooman/channel:offline', {{ms 0}}, 1, 0, 0, 0, 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d');
INSERT INTO hooman.spending VALUES ('user', 'chat:ana', {{ms 0}}, 5, 1140, 507, 0, 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d');
INSERT INTO hooman.spending VALUES ('conversation', 'chat:hooman/channel:busy', {{ms 0}}, 1, 0, 0, 0, 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d');
INSERT INTO hooman.spending VALUES ('route', 'default', {{ms 0}}, 4, 1000, 500, 0, 'hooman 6e29002b-e382-4db2-968e-b101e8b8344d');
INSERT INTO hooman.versions VALUES (1);
INSERT INTO hooman_jobs.queue VALUES ('lapsed-leases', 'standard', 2, 0, false, NULL, 900, 1209600, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', NULL, false, NULL, NULL, NULL, NULL, NULL, '{{iso 2106482}}', '{{iso 2106482}}');
INSERT INTO hooman_jobs.queue VALUES ('leases', 'standard', 0, 0, false, NULL, 604800, 1209600, 604800, 'lapsed-leases', false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', 10, false, NULL, NULL, NULL, NULL, NULL, '{{iso 2106485}}', '{{iso 2106485}}');
INSERT INTO hooman_jobs.version VALUES (48, NULL, '{{iso 2106511}}', NULL, NULL, NULL);
SELECT pg_catalog.setval('hooman.decisions_id_seq', 3, true);
SELECT pg_catalog.setval('hooman.grants_id_seq', 1, true);
SELECT pg_catalog.setval('hooman.line_ticket_seq', 11, true);
SELECT pg_catalog.setval('hooman.mail_id_seq', 1, false);
SELECT pg_catalog.setval('hooman.memories_id_seq', 1, true);
SELECT pg_catalog.setval('hooman.messages_id_seq', 6, true);
SELECT pg_catalog.setval('hooman.nodes_id_seq', 1, true);
SELECT pg_catalog.setval('hooman.replies_position_seq', 4, true);
ALTER TABLE ONLY hooman.backlogs
    ADD CONSTRAINT backlogs_pkey PRIMARY KEY (server, writer);
ALTER TABLE ONLY hooman.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY (writer);
ALTER TABLE ONLY hooman.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (conversation);
ALTER TABLE ONLY hooman.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hooman.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (message);
ALTER TABLE ONLY hooman.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (path, part);
ALTER TABLE ONLY hooman.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hooman.line
    ADD CONSTRAINT line_pkey PRIMARY KEY (conversation);
ALTER TABLE ONLY hooman.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hooman.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hooman.nodes
    ADD CONSTRAINT nodes_name_key UNIQUE (name);
ALTER TABLE ONLY hooman.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hooman.replies
    ADD CONSTRAINT replies_id_key UNIQUE (id);
ALTER TABLE ONLY hooman.replies
    ADD CONSTRAINT replies_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY hooman.servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (server);
ALTER TABLE ONLY hooman.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (version);
ALTER TABLE ONLY hooman_jobs.bam
    ADD CONSTRAINT bam_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hooman_jobs.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);
ALTER TABLE ONLY hooman_jobs.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY hooman_jobs.job_common
    ADD CONSTRAINT job_common_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY hooman_jobs.job_dependency
    ADD CONSTRAINT job_dependency_pkey PRIMARY KEY (child_name, child_id, parent_name, parent_id);
ALTER TABLE ONLY hooman_jobs.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY hooman_jobs.queue_stats
    ADD CONSTRAINT queue_stats_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY hooman_jobs.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name, key);
ALTER TABLE ONLY hooman_jobs.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);
ALTER TABLE ONLY hooman_jobs.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY hooman_jobs.warning
    ADD CONSTRAINT warning_pkey PRIMARY KEY (id);
CREATE INDEX decisions_by_message ON hooman.decisions USING btree (message);
CREATE UNIQUE INDEX grants_by_key ON hooman.grants USING btree (server, hooman.fingerprint("user"), conversation, hooman.fingerprint(action));
CREATE INDEX line_held ON hooman.line USING btree (holder) WHERE (holder IS NOT NULL);
CREATE INDEX line_unheld ON hooman.line USING btree (server, ticket) WHERE (holder IS NULL);
CREATE INDEX mail_by_recipient ON hooman.mail USING btree (recipient);
CREATE UNIQUE INDEX memories_by_key ON hooman.memories USING btree (hooman.fingerprint(scope), hooman.fingerprint(key));
CREATE INDEX messages_by_conversation ON hooman.messages USING btree (conversation, id);
CREATE UNIQUE INDEX messages_by_event ON hooman.messages USING btree (hooman.fingerprint(event_id), server) WHERE (event_id IS NOT NULL);
CREATE INDEX messages_coalescing ON hooman.messages USING btree (hooman.fingerprint(coalesce_key)) WHERE (open AND (coalesce_key IS NOT NULL));
CREATE INDEX messages_kept ON hooman.messages USING btree (state) WHERE (state = ANY (ARRAY['failed'::text, 'set-aside'::text]));
CREATE INDEX messages_open ON hooman.messages USING btree (conversation, id) WHERE open;
CREATE UNIQUE INDEX records_by_key ON hooman.records USING btree (namespace, hooman.fingerprint(key));
CREATE INDEX records_by_prefix ON hooman.records USING btree (namespace, "left"(key, 200));
CREATE INDEX replies_by_message ON hooman.replies USING btree (message);
CREATE INDEX replies_due ON hooman.replies USING btree (server, due_at, "position") WHERE (due_at IS NOT NULL);
CREATE INDEX replies_pending ON hooman.replies USING btree (server, hooman.fingerprint(chat), "position") WHERE (state = 'pending'::text);
CREATE INDEX replies_undelivered ON hooman.replies USING btree ("position") WHERE (state = ANY (ARRAY['pending'::text, 'set-aside'::text]));
CREATE UNIQUE INDEX spending_by_account ON hooman.spending USING btree (per, hooman.fingerprint(name), hour, writer);
CREATE INDEX spending_by_hour ON hooman.spending USING btree (hour);
CREATE UNIQUE INDEX job_common_i1 ON hooman_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::hooman_jobs.job_state) AND (policy = 'short'::text));
CREATE INDEX job_common_i10 ON hooman_jobs.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::hooman_jobs.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text));
CREATE INDEX job_common_i11 ON hooman_jobs.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::hooman_jobs.job_state) AND (NOT blocked));
CREATE INDEX job_common_i12 ON hooman_jobs.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);
CREATE UNIQUE INDEX job_common_i13 ON hooman_jobs.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::hooman_jobs.job_state) AND upsert_by_key);
CREATE INDEX job_common_i14 ON hooman_jobs.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::hooman_jobs.job_state, 'retry'::hooman_jobs.job_state, 'active'::hooman_jobs.job_state, 'failed'::hooman_jobs.job_state]));
CREATE INDEX job_common_i15 ON hooman_jobs.job_common USING btree (name, created_on);
CREATE INDEX job_common_i16 ON hooman_jobs.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);
CREATE INDEX job_common_i17 ON hooman_jobs.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::hooman_jobs.job_state) AND (singleton_key IS NOT NULL));
CREATE UNIQUE INDEX job_common_i2 ON hooman_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::hooman_jobs.job_state) AND (policy = 'singleton'::text));
CREATE UNIQUE INDEX job_common_i3 ON hooman_jobs.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::hooman_jobs.job_state) AND (policy = 'stately'::text));
CREATE UNIQUE INDEX job_common_i4 ON hooman_jobs.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::hooman_jobs.job_state) AND (singleton_on IS NOT NULL));
CREATE UNIQUE INDEX job_common_i6 ON hooman_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::hooman_jobs.job_state) AND (policy = 'exclusive'::text));
CREATE INDEX job_common_i7 ON hooman_jobs.job_common USING btree (name, group_id) WHERE ((state = 'active'::hooman_jobs.job_state) AND (group_id IS NOT NULL));
CREATE UNIQUE INDEX job_common_i8 ON hooman_jobs.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::hooman_jobs.job_state, 'retry'::hooman_jobs.job_state, 'failed'::hooman_jobs.job_state])) AND (policy = 'key_strict_fifo'::text));
CREATE INDEX job_common_i9 ON hooman_jobs.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::hooman_jobs.job_state));
CREATE INDEX job_dep_parent_idx ON hooman_jobs.job_dependency USING btree (parent_name, parent_id);
CREATE INDEX queue_stats_i1 ON ONLY hooman_jobs.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX warning_i1 ON hooman_jobs.warning USING btree (created_on DESC);
ALTER INDEX hooman_jobs.job_pkey ATTACH PARTITION hooman_jobs.job_common_pkey;
CREATE TRIGGER backlog_on_insert AFTER INSERT ON hooman.messages FOR EACH ROW WHEN (new.open) EXECUTE FUNCTION hooman.count_backlog();
CREATE TRIGGER backlog_on_update AFTER UPDATE OF open ON hooman.messages FOR EACH ROW WHEN ((new.open <> old.open)) EXECUTE FUNCTION hooman.count_backlog();
ALTER TABLE ONLY hooman.line
    ADD CONSTRAINT line_holder_fkey FOREIGN KEY (holder) REFERENCES hooman.nodes(id) ON DELETE SET NULL;
ALTER TABLE ONLY hooman.servers
    ADD CONSTRAINT servers_holder_fkey FOREIGN KEY (holder) REFERENCES hooman.nodes(id) ON DELETE SET NULL;
ALTER TABLE ONLY hooman_jobs.job_common
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES hooman_jobs.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY hooman_jobs.job_common
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES hooman_jobs.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY hooman_jobs.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES hooman_jobs.queue(name);
ALTER TABLE ONLY hooman_jobs.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES hooman_jobs.queue(name) ON DELETE CASCADE;
ALTER TABLE ONLY hooman_jobs.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES hooman_jobs.queue(name) ON DELETE CASCADE;
