// Made by `npm run generate`.

export interface Tools {
  action_dispatch: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      action: string;
      input?: {
        [k: string]: unknown;
      };
      expected_version?: number;
      solution: string;
      /**
       * @default "production"
       */
      environment?: 'current' | 'testing' | 'production';
      record?: string;
    };
    output: {
      id: string;
      action: string;
      label: string;
      environment: 'current' | 'testing' | 'production';
      status: 'running' | 'waiting' | 'done' | 'rejected' | 'failed' | 'cancelled';
      correlation_id: string;
      person: string;
      started_at: string;
      record?: string;
      screen?: string;
      steps: {
        name: string;
        type: 'condition' | 'create' | 'update' | 'archive' | 'operation' | 'notify' | 'approval' | 'workflow';
        outcome: 'done' | 'not_met' | 'waiting' | 'approved' | 'rejected' | 'failed' | 'cancelled' | 'dry_run';
        message?: string;
        note?: string;
        error?: string;
        diff?: {
          action: 'create' | 'update' | 'archive';
          kind: string;
          object?: string;
          id: string;
          label: string;
          version: number;
          created_by?: string;
          fields: {
            name: string;
            before:
              | string
              | number
              | boolean
              | {
                  [k: string]: unknown;
                }
              | unknown[]
              | null;
            after:
              | string
              | number
              | boolean
              | {
                  [k: string]: unknown;
                }
              | unknown[]
              | null;
          }[];
        }[];
      }[];
      awaits?: {
        kind: 'held' | 'proposal';
        id: string;
        url: string;
      };
      may_answer: boolean;
    };
  };
  action_permissions_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      action: string;
      /**
       * @maxItems 100
       */
      groups: string[];
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  app_access_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      access: 'private' | 'public';
      app: string;
    };
    output: {
      id: string;
      name: string;
      host: string;
      url: string;
      access: 'private' | 'public';
      git_url: string;
      taken_down?: string;
    };
  };
  app_add: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      part: 'pages' | 'storage';
      app: string;
      branch: string;
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      app: string;
    };
    output: {
      id: string;
      name: string;
      host: string;
      url: string;
      access: 'private' | 'public';
      git_url: string;
      taken_down?: string;
    };
  };
  app_backup_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      app: string;
    };
    output: {
      id: string;
      reason: 'requested' | 'promotion' | 'restore';
      at: string;
      bytes: number;
    };
  };
  app_backup_load: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      backup: string;
      app: string;
      branch: string;
    };
    output: {
      migrations: string[];
      id: string;
      reason: 'requested' | 'promotion' | 'restore';
      at: string;
      bytes: number;
    };
  };
  app_backup_search: {
    input: {
      app: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        id: string;
        reason: 'requested' | 'promotion' | 'restore';
        at: string;
        bytes: number;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_branch_close: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      branch: string;
      app: string;
    };
    output: {
      commit: string;
    };
  };
  app_branch_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      branch: string;
      app: string;
    };
    output: {
      id: string;
      name: string;
      app: string;
      commit: string;
      sandbox: 'idle' | 'busy';
      preview_url: string | null;
      preview_stale: boolean;
    };
  };
  app_branch_rebase: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @maxItems 5000
       */
      resolved?: string[];
      app: string;
      branch: string;
    };
    output: {
      commit: string;
    };
  };
  app_branch_search: {
    input: {
      app: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        id: string;
        name: string;
        app: string;
        commit: string;
        sandbox: 'idle' | 'busy';
        preview_url: string | null;
        preview_stale: boolean;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_check: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      branch: string;
      app: string;
    };
    output: {
      exit_code: number;
      output: string;
      commit: string;
    };
  };
  app_code_search: {
    input: {
      branch: string;
      changed?: boolean;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        path: string;
        size: number;
        line?: number;
        text?: string;
        patch?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_command_run: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      app: string;
      branch: string;
      command: string;
      /**
       * @default 120
       */
      timeout_seconds?: number;
    };
    output: {
      changed: string[];
      left_out: string[];
      exit_code: number;
      output: string;
      commit: string;
    };
  };
  app_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
    };
    output: {
      id: string;
      name: string;
      host: string;
      url: string;
      access: 'private' | 'public';
      git_url: string;
      taken_down?: string;
    };
  };
  app_database_restore: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      at: string;
      app: string;
    };
    output: {
      restored_to: string;
      backup: {
        id: string;
        reason: 'requested' | 'promotion' | 'restore';
        at: string;
        bytes: number;
      };
    };
  };
  app_deployment_search: {
    input: {
      app: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        id: string;
        number: number;
        kind: 'creation' | 'installation' | 'promotion' | 'rollback';
        commit: string;
        branch: string | null;
        migrations: string[];
        person: string;
        at: string;
        current: boolean;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_fetch: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      path: string;
      /**
       * @default "GET"
       */
      method?: 'GET' | 'HEAD' | 'POST' | 'PUT' | 'PATCH' | 'DELETE' | 'OPTIONS';
      body?: string;
      headers?: {
        [k: string]: string;
      };
      app: string;
      branch?: string;
    };
    output: {
      status: number;
      headers: {
        [k: string]: string;
      };
      body: string;
      encoding: 'utf8' | 'base64';
      truncated: boolean;
    };
  };
  app_file_delete: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      path: string;
      app: string;
      branch: string;
    };
    output: {
      commit: string;
    };
  };
  app_file_edit: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @minItems 1
       * @maxItems 200
       */
      edits: {
        path: string;
        old: string;
        new: string;
        all?: boolean;
      }[];
      app: string;
      branch: string;
    };
    output: {
      commit: string;
    };
  };
  app_file_move: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      from: string;
      to: string;
      app: string;
      branch: string;
    };
    output: {
      commit: string;
    };
  };
  app_file_read: {
    input: {
      app: string;
      branch: string;
      path: string;
      from_line?: number;
      to_line?: number;
    };
    output: {
      path: string;
      content: string;
      encoding: 'utf8' | 'base64';
      line_count: number;
    };
  };
  app_file_write: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      path: string;
      content: string;
      /**
       * @default "utf8"
       */
      encoding?: 'utf8' | 'base64' | 'commit';
      app: string;
      branch: string;
    };
    output: {
      commit: string;
    };
  };
  app_install: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      listing: string;
      name?: string;
    };
    output: {
      id: string;
      name: string;
      host: string;
      url: string;
      access: 'private' | 'public';
      git_url: string;
      taken_down?: string;
    };
  };
  app_limits_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      slug: string;
      app: string;
      memory_mb?: number;
      seconds?: number;
      requests_per_minute?: number;
    };
    output: {
      kind: 'app' | 'artifact';
      slug: string;
      name: string;
      url: string;
      access: string;
      taken_down: string | null;
      limits: {
        memory_mb?: number;
        seconds?: number;
        requests_per_minute?: number;
      };
    };
  };
  app_log_search: {
    input: {
      branch?: string;
      kind?: 'console' | 'error' | 'request';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        at: string;
        kind: 'console' | 'error' | 'request';
        message: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_model_change: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      change: 'add' | 'rename' | 'remove' | 'index' | 'options';
      app: string;
      branch: string;
      /**
       * @maxItems 100
       */
      args?: string[];
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_model_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      /**
       * @minItems 1
       * @maxItems 100
       */
      attributes: string[];
      namespace?: string;
      app: string;
      branch: string;
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_model_search: {
    input: {
      branch: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        table: string;
        attributes: {
          name: string;
          type: string;
          required: boolean;
          unique: boolean;
          default?:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          options?: string[];
          to?: string;
        }[];
        indexes: string[][];
        namespace: string | null;
        path: string | null;
        name: string;
        file: string;
        problem?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_model_show: {
    input: {
      name: string;
      app: string;
      branch: string;
    };
    output: {
      in_production: boolean;
      same_in_production: boolean;
      name: string;
      file: string;
      problem?: string;
      table: string;
      attributes: {
        name: string;
        type: string;
        required: boolean;
        unique: boolean;
        default?:
          | string
          | number
          | boolean
          | {
              [k: string]: unknown;
            }
          | unknown[]
          | null;
        options?: string[];
        to?: string;
      }[];
      indexes: string[][];
      namespace: string | null;
      path: string | null;
    };
  };
  app_namespace_change: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      change: 'sign_in' | 'sign_up' | 'title' | 'path' | 'remove';
      app: string;
      branch: string;
      /**
       * @maxItems 100
       */
      args?: string[];
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_namespace_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      /**
       * @minItems 1
       * @maxItems 4
       */
      sign_in: ('workspace' | 'password' | 'token' | 'none')[];
      title?: string;
      path?: string;
      app: string;
      branch: string;
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_namespace_search: {
    input: {
      branch: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        title: string;
        path: string;
        sign_in: string[];
        sign_up: boolean;
        name: string;
        file: string;
        problem?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_namespace_show: {
    input: {
      name: string;
      app: string;
      branch: string;
    };
    output: {
      pages: string[];
      models: string[];
      name: string;
      file: string;
      problem?: string;
      title: string;
      path: string;
      sign_in: string[];
      sign_up: boolean;
    };
  };
  app_object_url: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      key: string;
      app: string;
    };
    output: {
      url: string;
      expires_at: string;
    };
  };
  app_page_change: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      change: 'title' | 'path' | 'namespace' | 'columns' | 'fields' | 'actions' | 'remove';
      app: string;
      branch: string;
      /**
       * @maxItems 100
       */
      args?: string[];
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_page_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      namespace: string;
      path?: string;
      model?: string;
      title?: string;
      app: string;
      branch: string;
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_page_search: {
    input: {
      branch: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        title: string;
        namespace: string | null;
        path: string | null;
        model?: string;
        columns?: string[];
        fields?: string[];
        actions?: string[];
        name: string;
        file: string;
        problem?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_page_show: {
    input: {
      name: string;
      app: string;
      branch: string;
    };
    output: {
      title: string;
      namespace: string | null;
      path: string | null;
      model?: string;
      columns?: string[];
      fields?: string[];
      actions?: string[];
      name: string;
      file: string;
      problem?: string;
    };
  };
  app_preview: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      branch: string;
      app: string;
    };
    output: {
      url: string;
      commit: string;
      migrations: string[];
      database_reset: boolean;
    };
  };
  app_promote: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      branch: string;
      app: string;
    };
    output: {
      id: string;
      number: number;
      kind: 'creation' | 'installation' | 'promotion' | 'rollback';
      commit: string;
      branch: string | null;
      migrations: string[];
      person: string;
      at: string;
      current: boolean;
    };
  };
  app_public_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        id: string;
        name: string;
        publisher: string;
        description: string;
        tools: string[];
        settings: string[];
        schedules: string[];
        webhooks: string[];
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_publish: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      description?: string;
      /**
       * @default true
       */
      listed?: boolean;
      app: string;
    };
    output: {
      id: string;
      in_review: number | null;
      listed: number | null;
      note: string | null;
    };
  };
  app_reinstate: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      app: string;
      slug: string;
    };
    output: {
      kind: 'app' | 'artifact';
      slug: string;
      name: string;
      url: string;
      access: string;
      taken_down: string | null;
      limits: {
        memory_mb?: number;
        seconds?: number;
        requests_per_minute?: number;
      };
    };
  };
  app_remove: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      part: 'pages' | 'storage';
      app: string;
      branch: string;
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_review: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      app: string;
      deployment: number;
      verdict: 'pass' | 'fail';
      note?: string;
      slug: string;
    };
    output: {
      id: string;
      in_review: number | null;
      listed: number | null;
      note: string | null;
    };
  };
  app_review_search: {
    input: {
      /**
       * @default "submitted"
       */
      stage?: 'submitted' | 'passed';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        slug: string;
        deployment: number;
        id: string;
        name: string;
        publisher: string;
        description: string;
        tools: string[];
        settings: string[];
        schedules: string[];
        webhooks: string[];
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_review_show: {
    input: {
      listing: string;
      deployment: number;
      path?: string;
    };
    output: {
      commit: string;
      paths: string[];
      changed: string[];
      file?: {
        path: string;
        content: string;
        encoding: 'utf8' | 'base64';
        line_count: number;
      };
    };
  };
  app_rollback: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      deployment: string;
      app: string;
    };
    output: {
      id: string;
      number: number;
      kind: 'creation' | 'installation' | 'promotion' | 'rollback';
      commit: string;
      branch: string | null;
      migrations: string[];
      person: string;
      at: string;
      current: boolean;
    };
  };
  app_schedule_change: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      change: 'cron' | 'time_zone' | 'remove';
      app: string;
      branch: string;
      /**
       * @maxItems 100
       */
      args?: string[];
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_schedule_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      cron: string;
      time_zone?: string;
      app: string;
      branch: string;
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_schedule_pause: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      app: string;
    };
    output: {
      name: string;
      cron: string;
      time_zone: string;
      paused: boolean;
      next_at: string | null;
    };
  };
  app_schedule_resume: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      app: string;
    };
    output: {
      name: string;
      cron: string;
      time_zone: string;
      paused: boolean;
      next_at: string | null;
    };
  };
  app_schedule_run_search: {
    input: {
      name?: string;
      outcome?: 'running' | 'succeeded' | 'failed' | 'skipped';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        id: string;
        name: string;
        branch: string | null;
        commit: string;
        due_at: string | null;
        started_at: string;
        ended_at: string | null;
        outcome: 'running' | 'succeeded' | 'failed' | 'skipped';
        error: string | null;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_schedule_run_show: {
    input: {
      id: string;
      app: string;
    };
    output: {
      log: string[];
      id: string;
      name: string;
      branch: string | null;
      commit: string;
      due_at: string | null;
      started_at: string;
      ended_at: string | null;
      outcome: 'running' | 'succeeded' | 'failed' | 'skipped';
      error: string | null;
    };
  };
  app_schedule_search: {
    input: {
      branch: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        name: string;
        cron: string;
        /**
         * @default "UTC"
         */
        time_zone?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_schedule_show: {
    input: {
      name: string;
      app: string;
      branch: string;
    };
    output: {
      next_times: string[];
      name: string;
      cron: string;
      /**
       * @default "UTC"
       */
      time_zone?: string;
    };
  };
  app_schedule_trigger: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      app: string;
      branch?: string;
    };
    output: {
      log: string[];
      id: string;
      name: string;
      branch: string | null;
      commit: string;
      due_at: string | null;
      started_at: string;
      ended_at: string | null;
      outcome: 'running' | 'succeeded' | 'failed' | 'skipped';
      error: string | null;
    };
  };
  app_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        id: string;
        name: string;
        host: string;
        url: string;
        access: 'private' | 'public';
        git_url: string;
        taken_down?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_secret_rotate: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      app: string;
    };
    output: {
      number: number;
    };
  };
  app_seed_update: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @maxItems 5000
       */
      resolved?: string[];
      app: string;
      branch: string;
    };
    output: {
      commit: string;
    };
  };
  app_setting_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      app: string;
    };
    output: {
      name: string;
    };
  };
  app_setting_ask: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      app: string;
      name: string;
      /**
       * @maxItems 20
       */
      hosts?: string[];
      header?: string;
      parameter?: string;
    };
    output: {
      url: string;
    };
  };
  app_setting_search: {
    input: {
      app: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        name: string;
        kind: 'plain' | 'secret';
        set: boolean;
        value: string | null;
        description?: string;
        /**
         * @maxItems 20
         */
        hosts?: string[];
        header?: string;
        parameter?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_setting_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      app: string;
      name: string;
      value?: string;
      sealed?: string;
      /**
       * @maxItems 20
       */
      hosts?: string[];
      header?: string;
      parameter?: string;
    };
    output: {
      name: string;
      kind: 'plain' | 'secret';
      set: boolean;
      value: string | null;
      description?: string;
      /**
       * @maxItems 20
       */
      hosts?: string[];
      header?: string;
      parameter?: string;
    };
  };
  app_show: {
    input: {
      app: string;
    };
    output: {
      main: string;
      branches: {
        id: string;
        name: string;
        app: string;
        commit: string;
        sandbox: 'idle' | 'busy';
        preview_url: string | null;
        preview_stale: boolean;
      }[];
      deployments: {
        id: string;
        number: number;
        kind: 'creation' | 'installation' | 'promotion' | 'rollback';
        commit: string;
        branch: string | null;
        migrations: string[];
        person: string;
        at: string;
        current: boolean;
      }[];
      schedules: {
        name: string;
        cron: string;
        time_zone: string;
        paused: boolean;
        next_at: string | null;
      }[];
      webhooks: {
        service: string;
        setting: string;
        url: string;
      }[];
      account?: {
        email: string;
        responsible: string;
        tools: string[];
      };
      listing?: {
        id: string;
        in_review: number | null;
        listed: number | null;
        note: string | null;
      };
      id: string;
      name: string;
      host: string;
      url: string;
      access: 'private' | 'public';
      git_url: string;
      taken_down?: string;
    };
  };
  app_sql_run: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      sql: string;
      app: string;
      branch?: string;
    };
    output: {
      columns: string[];
      rows: {
        [k: string]: unknown;
      }[];
      changes: number;
      truncated: boolean;
    };
  };
  app_takedown: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      reason: string;
      slug: string;
      app: string;
    };
    output: {
      kind: 'app' | 'artifact';
      slug: string;
      name: string;
      url: string;
      access: string;
      taken_down: string | null;
      limits: {
        memory_mb?: number;
        seconds?: number;
        requests_per_minute?: number;
      };
    };
  };
  app_test: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      branch: string;
      app: string;
    };
    output: {
      exit_code: number;
      output: string;
      commit: string;
    };
  };
  app_webhook_change: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      service: string;
      change: 'verify' | 'secret' | 'remove';
      app: string;
      branch: string;
      /**
       * @maxItems 100
       */
      args?: string[];
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_webhook_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      service: string;
      verify: 'stripe' | 'shopify' | 'github' | 'standard' | 'hmac';
      secret: string;
      app: string;
      branch: string;
    };
    output: {
      message: string;
      changed: string[];
      commit: string;
    };
  };
  app_webhook_delivery_search: {
    input: {
      service?: string;
      status?: 'handled' | 'failed';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        id: string;
        service: string;
        status: string;
        error: string | null;
        received_at: string;
        body: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_webhook_search: {
    input: {
      branch: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      app: string;
    };
    output: {
      items: {
        service: string;
        verify: 'stripe' | 'shopify' | 'github' | 'standard' | 'hmac';
        secret: string;
        header?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  app_webhook_show: {
    input: {
      service: string;
      app: string;
      branch: string;
    };
    output: {
      url: string;
      service: string;
      verify: 'stripe' | 'shopify' | 'github' | 'standard' | 'hmac';
      secret: string;
      header?: string;
    };
  };
  artifact_access_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      access: 'self' | 'workspace' | 'public';
      artifact: string;
    };
    output: {
      id: string;
      name: string;
      kind: 'page' | 'document' | 'slides' | 'chart' | 'sheet';
      access: 'self' | 'workspace' | 'public';
      tags: string[];
      version: number;
      url: string;
      editable: boolean;
      archived: boolean;
      taken_down: string | null;
      changed_at: string;
    };
  };
  artifact_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      artifact: string;
    };
    output: {
      id: string;
      name: string;
      kind: 'page' | 'document' | 'slides' | 'chart' | 'sheet';
      access: 'self' | 'workspace' | 'public';
      tags: string[];
      version: number;
      url: string;
      editable: boolean;
      archived: boolean;
      taken_down: string | null;
      changed_at: string;
    };
  };
  artifact_command_run: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      artifact: string;
      command: string;
      /**
       * @default 120
       */
      timeout_seconds?: number;
    };
    output: {
      changed: string[];
      left_out: string[];
      exit_code: number;
      output: string;
      commit: string;
    };
  };
  artifact_file_read: {
    input: {
      artifact: string;
      path: string;
      from_line?: number;
      to_line?: number;
    };
    output: {
      path: string;
      content: string;
      encoding: 'utf8' | 'base64';
      line_count: number;
    };
  };
  artifact_file_write: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      path: string;
      content: string;
      /**
       * @default "utf8"
       */
      encoding?: 'utf8' | 'base64';
      artifact: string;
    };
    output: {
      commit: string;
    };
  };
  artifact_pull: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      kind?: 'page' | 'document' | 'slides' | 'chart' | 'sheet';
    };
    output: {
      files: string[];
      guide: string;
      id: string;
      name: string;
      kind: 'page' | 'document' | 'slides' | 'chart' | 'sheet';
      access: 'self' | 'workspace' | 'public';
      tags: string[];
      version: number;
      url: string;
      editable: boolean;
      archived: boolean;
      taken_down: string | null;
      changed_at: string;
    };
  };
  artifact_reinstate: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      artifact: string;
      slug: string;
    };
    output: {
      kind: 'app' | 'artifact';
      slug: string;
      name: string;
      url: string;
      access: string;
      taken_down: string | null;
      limits: {
        memory_mb?: number;
        seconds?: number;
        requests_per_minute?: number;
      };
    };
  };
  artifact_save: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      artifact: string;
    };
    output: {
      version: number;
      url: string;
      version_url: string;
      outputs: string[];
    };
  };
  artifact_search: {
    input: {
      tag?: string;
      kind?: 'page' | 'document' | 'slides' | 'chart' | 'sheet';
      archived?: boolean;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        id: string;
        name: string;
        kind: 'page' | 'document' | 'slides' | 'chart' | 'sheet';
        access: 'self' | 'workspace' | 'public';
        tags: string[];
        version: number;
        url: string;
        editable: boolean;
        archived: boolean;
        taken_down: string | null;
        changed_at: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  artifact_tags_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @maxItems 20
       */
      tags: string[];
      artifact: string;
    };
    output: {
      id: string;
      name: string;
      kind: 'page' | 'document' | 'slides' | 'chart' | 'sheet';
      access: 'self' | 'workspace' | 'public';
      tags: string[];
      version: number;
      url: string;
      editable: boolean;
      archived: boolean;
      taken_down: string | null;
      changed_at: string;
    };
  };
  artifact_takedown: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      reason: string;
      slug: string;
      artifact: string;
    };
    output: {
      kind: 'app' | 'artifact';
      slug: string;
      name: string;
      url: string;
      access: string;
      taken_down: string | null;
      limits: {
        memory_mb?: number;
        seconds?: number;
        requests_per_minute?: number;
      };
    };
  };
  artifact_unarchive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      artifact: string;
    };
    output: {
      id: string;
      name: string;
      kind: 'page' | 'document' | 'slides' | 'chart' | 'sheet';
      access: 'self' | 'workspace' | 'public';
      tags: string[];
      version: number;
      url: string;
      editable: boolean;
      archived: boolean;
      taken_down: string | null;
      changed_at: string;
    };
  };
  audit_export: {
    input: {
      since?: string;
      until?: string;
      cursor?: string;
      /**
       * @default 36000
       */
      max_characters?: number;
    };
    output: {
      jsonl: string;
      rows: number;
      public_key: string;
      next_cursor?: string;
      archived_before?: string;
    };
  };
  billing_limit_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      limit: number;
    };
    output: {
      plan: {
        name: string;
        paid: boolean;
        prices: {
          [k: string]: string;
        };
        app_limit: number;
        branch_limit: number;
        sandbox_limit: number;
        spending_limit: string;
      };
      currency: string;
      balance: string;
      spent: string;
      limit: string;
      standing: 'good' | 'near_limit' | 'low' | 'overdue' | 'unpaid' | 'limit_reached';
      stops_at: string | null;
      reload: {
        threshold: string;
        amount: string;
        declined: string | null;
      } | null;
      card_last_digits: string | null;
      takes_cards: boolean;
    };
  };
  billing_reload_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      threshold?: number;
      amount?: number;
    };
    output: {
      plan: {
        name: string;
        paid: boolean;
        prices: {
          [k: string]: string;
        };
        app_limit: number;
        branch_limit: number;
        sandbox_limit: number;
        spending_limit: string;
      };
      currency: string;
      balance: string;
      spent: string;
      limit: string;
      standing: 'good' | 'near_limit' | 'low' | 'overdue' | 'unpaid' | 'limit_reached';
      stops_at: string | null;
      reload: {
        threshold: string;
        amount: string;
        declined: string | null;
      } | null;
      card_last_digits: string | null;
      takes_cards: boolean;
    };
  };
  billing_show: {
    input: {
      [k: string]: never;
    };
    output: {
      plan: {
        name: string;
        paid: boolean;
        prices: {
          [k: string]: string;
        };
        app_limit: number;
        branch_limit: number;
        sandbox_limit: number;
        spending_limit: string;
      };
      currency: string;
      balance: string;
      spent: string;
      limit: string;
      standing: 'good' | 'near_limit' | 'low' | 'overdue' | 'unpaid' | 'limit_reached';
      stops_at: string | null;
      reload: {
        threshold: string;
        amount: string;
        declined: string | null;
      } | null;
      card_last_digits: string | null;
      takes_cards: boolean;
    };
  };
  billing_top_up: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      amount: number;
    };
    output: {
      url: string;
    };
  };
  change_undo: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      correlation_id?: string;
      grant?: string;
      since?: string;
    };
    output: {
      undone: number;
      left_count: number;
      left: {
        kind: string;
        id: string;
        uri?: string;
        reason: 'changed_since' | 'forbidden' | 'conflict' | 'irreversible';
        message: string;
      }[];
    };
  };
  code_run: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      script: string;
    };
    output: {
      result:
        | string
        | number
        | boolean
        | {
            [k: string]: unknown;
          }
        | unknown[]
        | null;
      error: string | null;
      calls: number;
      held: {
        tool: string;
        id: string;
        url: string;
      }[];
      log: string;
    };
  };
  connection_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      connection: string;
    };
    output: {
      name: string;
      kind: 'openapi' | 'graphql' | 'mcp' | 'stripe' | 'shopify' | 'app';
      base_url: string;
      hosts: string[];
      auth: {
        type: 'none' | 'api_key' | 'bearer' | 'basic' | 'client_credentials' | 'per_person';
        in?: 'header' | 'query';
        name?: string;
        prefix?: string;
        username?: string;
        client_id?: string;
        token_url?: string;
        authorize_url?: string;
        scopes?: string[];
        audience?: string;
        client_auth?: 'basic' | 'body';
      };
      operation_count: number;
    };
  };
  connection_ask: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      auth?: {
        type: 'none' | 'api_key' | 'bearer' | 'basic' | 'client_credentials' | 'per_person';
        in?: 'header' | 'query';
        name?: string;
        prefix?: string;
        username?: string;
        client_id?: string;
        token_url?: string;
        authorize_url?: string;
        scopes?: string[];
        audience?: string;
        client_auth?: 'basic' | 'body';
      };
      name: string;
      kind: 'openapi' | 'graphql' | 'mcp' | 'stripe' | 'shopify';
      base_url?: string;
      spec_url?: string;
    };
    output: {
      url: string;
      next: string;
    };
  };
  connection_authorize: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      code?: string;
      state?: string;
      unlink?: boolean;
      connection: string;
    };
    output: {
      linked: boolean;
      url?: string;
    };
  };
  connection_refresh: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      connection: string;
    };
    output: {
      left_out_count: number;
      added: string[];
      changed: string[];
      breaking: {
        name: string;
        why: string;
      }[];
      removed: string[];
      name: string;
      kind: 'openapi' | 'graphql' | 'mcp' | 'stripe' | 'shopify' | 'app';
      base_url: string;
      hosts: string[];
      auth: {
        type: 'none' | 'api_key' | 'bearer' | 'basic' | 'client_credentials' | 'per_person';
        in?: 'header' | 'query';
        name?: string;
        prefix?: string;
        username?: string;
        client_id?: string;
        token_url?: string;
        authorize_url?: string;
        scopes?: string[];
        audience?: string;
        client_auth?: 'basic' | 'body';
      };
      operation_count: number;
    };
  };
  connection_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        name: string;
        kind: 'openapi' | 'graphql' | 'mcp' | 'stripe' | 'shopify' | 'app';
        base_url: string;
        hosts: string[];
        auth: {
          type: 'none' | 'api_key' | 'bearer' | 'basic' | 'client_credentials' | 'per_person';
          in?: 'header' | 'query';
          name?: string;
          prefix?: string;
          username?: string;
          client_id?: string;
          token_url?: string;
          authorize_url?: string;
          scopes?: string[];
          audience?: string;
          client_auth?: 'basic' | 'body';
        };
        operation_count: number;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  connection_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      spec?:
        | string
        | {
            [k: string]: unknown;
          };
      spec_base64?: string;
      spec_sha256?: string;
      auth?: {
        sealed?: string;
        type: 'none' | 'api_key' | 'bearer' | 'basic' | 'client_credentials' | 'per_person';
        in?: 'header' | 'query';
        name?: string;
        prefix?: string;
        username?: string;
        client_id?: string;
        token_url?: string;
        authorize_url?: string;
        scopes?: string[];
        audience?: string;
        client_auth?: 'basic' | 'body';
      };
      hosts?: string[];
      headers?: {
        [k: string]: string;
      };
      groups?: string[];
      name: string;
      kind: 'openapi' | 'graphql' | 'mcp' | 'stripe' | 'shopify';
      base_url?: string;
      spec_url?: string;
    };
    output: {
      left_out_count: number;
      added: string[];
      changed: string[];
      breaking: {
        name: string;
        why: string;
      }[];
      removed: string[];
      name: string;
      kind: 'openapi' | 'graphql' | 'mcp' | 'stripe' | 'shopify' | 'app';
      base_url: string;
      hosts: string[];
      auth: {
        type: 'none' | 'api_key' | 'bearer' | 'basic' | 'client_credentials' | 'per_person';
        in?: 'header' | 'query';
        name?: string;
        prefix?: string;
        username?: string;
        client_id?: string;
        token_url?: string;
        authorize_url?: string;
        scopes?: string[];
        audience?: string;
        client_auth?: 'basic' | 'body';
      };
      operation_count: number;
    };
  };
  connection_show: {
    input: {
      test?: boolean;
      connection: string;
    };
    output: {
      spec_url?: string;
      uploaded: boolean;
      api_version?: string;
      headers: {
        [k: string]: string;
      };
      groups: string[];
      linked?: boolean;
      left_out: {
        operation: string;
        reason: string;
        imported: boolean;
      }[];
      health: {
        ok: boolean;
        detail: string;
        at: string;
      } | null;
      name: string;
      kind: 'openapi' | 'graphql' | 'mcp' | 'stripe' | 'shopify' | 'app';
      base_url: string;
      hosts: string[];
      auth: {
        type: 'none' | 'api_key' | 'bearer' | 'basic' | 'client_credentials' | 'per_person';
        in?: 'header' | 'query';
        name?: string;
        prefix?: string;
        username?: string;
        client_id?: string;
        token_url?: string;
        authorize_url?: string;
        scopes?: string[];
        audience?: string;
        client_auth?: 'basic' | 'body';
      };
      operation_count: number;
    };
  };
  drawer_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @maxItems 200
       */
      items: {
        screen: string;
        label?: string;
        icon?:
          | 'home'
          | 'dashboard'
          | 'list'
          | 'people'
          | 'building'
          | 'briefcase'
          | 'money'
          | 'calendar'
          | 'document'
          | 'box'
          | 'cart'
          | 'check'
          | 'mail'
          | 'star'
          | 'tool'
          | 'chart';
        heading?: string;
      }[];
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  environment_search: {
    input: {
      solution: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  event_search: {
    input: {
      tool?: string;
      person?: string;
      grant?: string;
      app?: string;
      branch?: string;
      object?: string;
      outcome?: 'done' | 'held' | 'running' | 'dry_run' | 'replayed' | 'refused';
      correlation_id?: string;
      since?: string;
      until?: string;
      effect?: 'read' | 'propose' | 'execute';
      by_agents?: boolean;
      hide_console_reads?: boolean;
      cursor?: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      exact_total?: boolean;
    };
    output: {
      next_cursor?: string;
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
      items: {
        correlation_id: string;
        at: string;
        person: string | null;
        grant: string | null;
        client: string | null;
        authorized: 'standing' | 'confirmed' | 'approved' | 'console' | 'operator' | null;
        tool: string;
        version: number | null;
        permission: string | null;
        effect: string | null;
        outcome: 'done' | 'held' | 'running' | 'dry_run' | 'replayed' | 'refused';
        refusal: string | null;
        affected: number;
        approval: string | null;
        app: string | null;
        branch: string | null;
        object: string | null;
        cursor: string;
      }[];
    };
  };
  exec_cancel: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      id: string;
    };
    output: {
      state: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
      id: string;
    };
  };
  exec_search: {
    input: {
      id?: string;
      state?: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      exact_total?: boolean;
    };
    output: {
      items: {
        tool: string;
        progress: number;
        person: string;
        client: string | null;
        refusal: string | null;
        correlation_id: string;
        created_at: string;
        ended_at: string | null;
        id: string;
        state: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  exec_wait: {
    input: {
      id: string;
    };
    output: {
      [k: string]: never;
    };
  };
  feedback_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      kind: 'problem' | 'praise' | 'idea';
      text: string;
    };
    output: {
      calls: {
        correlation_id: string;
        at: string;
        tool: string;
        outcome: string;
        refusal: string | null;
      }[];
      id: string;
      kind: 'problem' | 'praise' | 'idea';
      text: string;
      person: string;
      client: string | null;
      at: string;
      verdict: 'accepted' | 'resolved' | 'dismissed' | null;
      note: string | null;
      reviewer: string | null;
    };
  };
  feedback_queue_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        kind: 'problem' | 'praise' | 'idea';
        text: string;
        person: string;
        client: string | null;
        at: string;
        verdict: 'accepted' | 'resolved' | 'dismissed' | null;
        note: string | null;
        reviewer: string | null;
        id: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  feedback_review: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      verdict: 'accepted' | 'resolved' | 'dismissed';
      note?: string;
      id: string;
    };
    output: {
      calls: {
        correlation_id: string;
        at: string;
        tool: string;
        outcome: string;
        refusal: string | null;
      }[];
      id: string;
      kind: 'problem' | 'praise' | 'idea';
      text: string;
      person: string;
      client: string | null;
      at: string;
      verdict: 'accepted' | 'resolved' | 'dismissed' | null;
      note: string | null;
      reviewer: string | null;
    };
  };
  feedback_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        kind: 'problem' | 'praise' | 'idea';
        text: string;
        person: string;
        client: string | null;
        at: string;
        verdict: 'accepted' | 'resolved' | 'dismissed' | null;
        note: string | null;
        reviewer: string | null;
        id: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  feedback_show: {
    input: {
      id: string;
    };
    output: {
      calls: {
        correlation_id: string;
        at: string;
        tool: string;
        outcome: string;
        refusal: string | null;
      }[];
      id: string;
      kind: 'problem' | 'praise' | 'idea';
      text: string;
      person: string;
      client: string | null;
      at: string;
      verdict: 'accepted' | 'resolved' | 'dismissed' | null;
      note: string | null;
      reviewer: string | null;
    };
  };
  form_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      name: string;
      object?: string;
      title?: string;
      description?: string;
      layout?: 'one_column' | 'two_columns';
      submit_label?: string;
      success_message?: string;
      next_screen?: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_field_add: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      form: string;
      name: string;
      type:
        | 'text'
        | 'textarea'
        | 'email'
        | 'url'
        | 'number'
        | 'money'
        | 'percent'
        | 'checkbox'
        | 'date'
        | 'datetime'
        | 'select'
        | 'radio'
        | 'lookup'
        | 'json';
      dimension?: string;
      section?: string;
      before?: string;
      label?: string;
      help?: string;
      required?: boolean;
      read_only?: boolean;
      hidden?: boolean;
      wide?: boolean;
      default?: string;
      /**
       * @maxItems 1000
       */
      options?: string[];
      validation?: {
        min?: number;
        max?: number;
        min_length?: number;
        max_length?: number;
        pattern?: string;
        rule?: {
          [k: string]: unknown;
        };
        message?: string;
      };
      visible_when?: {
        [k: string]: unknown;
      };
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_field_configure: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      form: string;
      field: string;
      label?: string;
      help?: string;
      required?: boolean;
      read_only?: boolean;
      hidden?: boolean;
      wide?: boolean;
      default?: string;
      /**
       * @maxItems 1000
       */
      options?: string[];
      validation?: {
        min?: number;
        max?: number;
        min_length?: number;
        max_length?: number;
        pattern?: string;
        rule?: {
          [k: string]: unknown;
        };
        message?: string;
      };
      visible_when?: {
        [k: string]: unknown;
      };
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_field_move: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      before?: string;
      section?: string;
      edit: string;
      form: string;
      field: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_field_remap: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      dimension: string;
      edit: string;
      form: string;
      field: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_field_remove: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      field: string;
      edit: string;
      form: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_field_replace: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      type:
        | 'text'
        | 'textarea'
        | 'email'
        | 'url'
        | 'number'
        | 'money'
        | 'percent'
        | 'checkbox'
        | 'date'
        | 'datetime'
        | 'select'
        | 'radio'
        | 'lookup'
        | 'json';
      edit: string;
      form: string;
      field: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_field_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      properties: {
        type:
          | 'text'
          | 'textarea'
          | 'email'
          | 'url'
          | 'number'
          | 'money'
          | 'percent'
          | 'checkbox'
          | 'date'
          | 'datetime'
          | 'select'
          | 'radio'
          | 'lookup'
          | 'json';
        dimension?: string;
        object?: string;
        display?: string;
        where?: {
          [k: string]: unknown;
        };
        label?: string;
        help?: string;
        required?: boolean;
        read_only?: boolean;
        hidden?: boolean;
        wide?: boolean;
        default?: string;
        /**
         * @maxItems 1000
         */
        options?: string[];
        validation?: {
          min?: number;
          max?: number;
          min_length?: number;
          max_length?: number;
          pattern?: string;
          rule?: {
            [k: string]: unknown;
          };
          message?: string;
        };
        visible_when?: {
          [k: string]: unknown;
        };
      };
      edit: string;
      form: string;
      field: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_field_show: {
    input: {
      field: string;
      solution: string;
      edit?: string;
      form: string;
    };
    output: {
      properties: {
        type:
          | 'text'
          | 'textarea'
          | 'email'
          | 'url'
          | 'number'
          | 'money'
          | 'percent'
          | 'checkbox'
          | 'date'
          | 'datetime'
          | 'select'
          | 'radio'
          | 'lookup'
          | 'json';
        dimension?: string;
        object?: string;
        display?: string;
        where?: {
          [k: string]: unknown;
        };
        label?: string;
        help?: string;
        required?: boolean;
        read_only?: boolean;
        hidden?: boolean;
        wide?: boolean;
        default?: string;
        /**
         * @maxItems 1000
         */
        options?: string[];
        validation?: {
          min?: number;
          max?: number;
          min_length?: number;
          max_length?: number;
          pattern?: string;
          rule?: {
            [k: string]: unknown;
          };
          message?: string;
        };
        visible_when?: {
          [k: string]: unknown;
        };
      };
    };
  };
  form_field_wire: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      dimension: string;
      edit: string;
      form: string;
      field: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_lookup_add: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      dimension?: string;
      object?: string;
      name?: string;
      label?: string;
      required?: boolean;
      display?: string;
      where?: {
        [k: string]: unknown;
      };
      section?: string;
      before?: string;
      edit: string;
      form: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_section_add: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      title?: string;
      description?: string;
      /**
       * @maxItems 300
       */
      fields?: string[];
      before?: string;
      edit: string;
      form: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      form: string;
      title?: string;
      description?: string;
      layout?: 'one_column' | 'two_columns';
      submit_label?: string;
      success_message?: string;
      next_screen?: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  form_show: {
    input: {
      form: string;
      solution: string;
      edit?: string;
    };
    output: {
      name: string;
      label: string;
      object?: string;
      about: string;
      /**
       * @maxItems 300
       */
      sections: string[];
      fields: {
        name: string;
        label: string;
        section?: string;
        about: string;
      }[];
      problems: string[];
    };
  };
  form_workflow_attach: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      workflow: string;
      edit: string;
      form: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  grant_claim: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      /**
       * @default false
       */
      asks_in_client?: boolean;
      /**
       * @default "execute"
       */
      effect?: 'read' | 'propose' | 'execute';
      families?: string[];
    };
    output: {
      token?: string;
      id: string;
      name: string;
      effect: 'read' | 'propose' | 'execute';
      families: string[] | null;
    };
  };
  grant_issue: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      member?: string;
      group?: string;
      service_account?: string;
      /**
       * @default 90
       */
      days?: number;
      /**
       * @default true
       */
      waits?: boolean;
      /**
       * @default "execute"
       */
      effect?: 'read' | 'propose' | 'execute';
      families?: string[];
    };
    output: {
      token?: string;
      id: string;
      name: string;
      effect: 'read' | 'propose' | 'execute';
      families: string[] | null;
    };
  };
  grant_revoke: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      grant: string;
    };
    output: {
      grant: string;
    };
  };
  grant_rotate: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @default 24
       */
      overlap_hours?: number;
      /**
       * @default 90
       */
      days?: number;
      grant: string;
    };
    output: {
      token?: string;
      grant: string;
    };
  };
  grant_search: {
    input: {
      /**
       * @default "connected"
       */
      kind?: 'connected' | 'issued';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        workspace: string;
        person: string | null;
        group: string | null;
        service_account: string | null;
        asks_in_client: boolean;
        waits: boolean;
        created_at: string;
        expires_at: string | null;
        last_used_at: string | null;
        id: string;
        name: string;
        effect: 'read' | 'propose' | 'execute';
        families: string[] | null;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  grid_attach: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      grid: string;
      edit: string;
      view: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  grid_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      name: string;
      replace?: boolean;
      /**
       * @maxItems 250
       */
      columns?: string[];
      /**
       * @maxItems 10
       */
      sort?: string[];
      where?: {
        [k: string]: unknown;
      };
      object?: string;
      view?: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  grid_permissions_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      grid: string;
      /**
       * @maxItems 100
       */
      groups: string[];
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  grid_query: {
    input: {
      /**
       * @maxItems 10
       */
      sort?: string[];
      /**
       * @default 1
       */
      page?: number;
      per_page?: number;
      solution: string;
      grid: string;
      view?: string;
      environment?: 'current' | 'testing' | 'production';
      where?: {
        [k: string]: unknown;
      };
      keyword?: string;
    };
    output: {
      columns: {
        name: string;
        label: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        format?: 'money' | 'percent' | 'textarea';
        /**
         * @maxItems 1000
         */
        options?: string[];
        title?: string;
        screen?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
      items: {
        /**
         * @maxItems 100
         */
        actions?: string[];
        id: string;
        version: number;
        values: {
          [k: string]: unknown;
        };
      }[];
    };
  };
  grid_test: {
    input: {
      object?: string;
      view?: string;
      /**
       * @maxItems 250
       */
      columns?: string[];
      /**
       * @maxItems 10
       */
      sort?: string[];
      where?: {
        [k: string]: unknown;
      };
    };
    output: {
      milliseconds: number;
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
      items: {
        /**
         * @maxItems 100
         */
        actions?: string[];
        id: string;
        version: number;
        values: {
          [k: string]: unknown;
        };
      }[];
      columns: {
        name: string;
        label: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        format?: 'money' | 'percent' | 'textarea';
        /**
         * @maxItems 1000
         */
        options?: string[];
        title?: string;
        screen?: string;
      }[];
    };
  };
  grid_view_configure: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      view: string;
      title?: string;
      page_size?: number;
      search?: boolean;
      export?: boolean;
      /**
       * @maxItems 20
       */
      row_actions?: string[];
      open_screen?: string;
      new_screen?: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  grid_view_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      grid: string;
      name?: string;
      title?: string;
      /**
       * @maxItems 250
       */
      columns?: string[];
      /**
       * @maxItems 10
       */
      sort?: string[];
      where?: {
        [k: string]: unknown;
      };
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  grid_view_remove: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      view: string;
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  grid_view_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      view: string;
      /**
       * @maxItems 250
       */
      columns?: string[];
      /**
       * @maxItems 10
       */
      sort?: string[];
      where?: {
        [k: string]: unknown;
      };
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  group_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      description?: string;
    };
    output: {
      id: string;
      name: string;
      description: string | null;
      members: string[];
    };
  };
  group_member_add: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @maxItems 1000
       */
      members: string[];
      group: string;
    };
    output: {
      id: string;
      name: string;
      description: string | null;
      members: string[];
    };
  };
  group_member_remove: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @maxItems 1000
       */
      members: string[];
      group: string;
    };
    output: {
      id: string;
      name: string;
      description: string | null;
      members: string[];
    };
  };
  group_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        id: string;
        name: string;
        description: string | null;
        members: string[];
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  group_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name?: string;
      description?: string;
      group: string;
    };
    output: {
      id: string;
      name: string;
      description: string | null;
      members: string[];
    };
  };
  guide_show: {
    input: {
      /**
       * @default "start"
       */
      topic?: 'start' | 'data' | 'approvals' | 'solutions' | 'apps' | 'artifacts' | 'connections' | 'scripts';
    };
    output: {
      topic: string;
      text: string;
      topics: string[];
    };
  };
  held_answer: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      answer: 'allow' | 'deny';
      reason?: string;
      passkey?: {
        [k: string]: unknown;
      };
      id: string;
    };
    output: {
      status: 'waiting' | 'allowed' | 'denied' | 'cancelled' | 'expired';
      id: string;
    };
  };
  held_cancel: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      id: string;
    };
    output: {
      status: 'waiting' | 'allowed' | 'denied' | 'cancelled' | 'expired';
      id: string;
    };
  };
  held_search: {
    input: {
      status?: 'waiting' | 'allowed' | 'denied' | 'cancelled' | 'expired' | 'any';
      id?: string;
      /**
       * @default 1
       */
      diff_page?: number;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        url: string;
        tool: string;
        tool_summary: string;
        summary: string;
        person: string;
        client: string | null;
        params: {
          [k: string]: unknown;
        } | null;
        change_count: number;
        diff: {
          action: 'create' | 'update' | 'archive';
          kind: string;
          object?: string;
          id: string;
          label: string;
          version: number;
          created_by?: string;
          fields: {
            name: string;
            before:
              | string
              | number
              | boolean
              | {
                  [k: string]: unknown;
                }
              | unknown[]
              | null;
            after:
              | string
              | number
              | boolean
              | {
                  [k: string]: unknown;
                }
              | unknown[]
              | null;
          }[];
        }[];
        answerer: string | null;
        may_answer: boolean;
        needs_passkey: boolean;
        correlation_id: string;
        created_at: string;
        expires_at: string;
        answered_by: string | null;
        answered_at: string | null;
        answer_reason: string | null;
        run_state: string | null;
        run_refusal: string | null;
        id: string;
        status: 'waiting' | 'allowed' | 'denied' | 'cancelled' | 'expired';
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  held_wait: {
    input: {
      id: string;
    };
    output: {
      [k: string]: never;
    };
  };
  invitation_accept: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      invitation: string;
    };
    output: {
      workspace: string;
      role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
    };
  };
  invitation_revoke: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      invitation: string;
    };
    output: {
      invitation: string;
    };
  };
  invitation_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        email: string;
        id: string;
        role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
        invited_by: string;
        expires_at: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  member_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      member: string;
    };
    output: {
      id: string;
      email: string;
      name: string | null;
      role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
      steward: boolean;
      auditor: boolean;
    };
  };
  member_invite: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @minItems 1
       * @maxItems 500
       */
      emails: string[];
      role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
    };
    output: {
      invitations: {
        email: string;
        id: string | null;
        outcome: 'sent' | 'not_sent' | 'member_already';
      }[];
    };
  };
  member_role_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      role?: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
      steward?: boolean;
      auditor?: boolean;
      member: string;
    };
    output: {
      id: string;
      email: string;
      name: string | null;
      role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
      steward: boolean;
      auditor: boolean;
    };
  };
  member_search: {
    input: {
      kind?: 'person' | 'service_account';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        groups: string[];
        responsible: string | null;
        id: string;
        email: string;
        name: string | null;
        role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
        steward: boolean;
        auditor: boolean;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  object_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      object: string;
    };
    output: {
      name: string;
      label: string | null;
      description: string | null;
      version: number;
    };
  };
  object_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      label?: string;
      description?: string;
      /**
       * @maxItems 250
       */
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
    };
    output: {
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
      relations: {
        object: string;
        dimension: string;
        target: string;
      }[];
      views: {
        name: string;
        object: string;
        description: string | null;
        version: number;
        dimensions: {
          name: string;
          type:
            | 'text'
            | 'integer'
            | 'decimal'
            | 'boolean'
            | 'date'
            | 'datetime'
            | 'choice'
            | 'email'
            | 'url'
            | 'json'
            | 'reference';
          description?: string;
          required?: boolean;
          unique?: boolean;
          indexed?: boolean;
          /**
           * @maxItems 1000
           */
          options?: string[];
          target?: string;
        }[];
        query?: {
          /**
           * @maxItems 250
           */
          dimensions?: string[];
          where?: {
            [k: string]: unknown;
          };
          /**
           * @maxItems 10
           */
          group_by?: string[];
          /**
           * @maxItems 50
           */
          aggregates?: {
            function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
            dimension?: string;
            name?: string;
          }[];
        };
      }[];
      access: {
        operations: ('read' | 'create' | 'update' | 'archive')[];
        read_only: string[];
        design: boolean;
      };
      permissions?: {
        group: string;
        operations: ('read' | 'create' | 'update' | 'archive')[];
        rows?: {
          [k: string]: unknown;
        };
        /**
         * @maxItems 250
         */
        hidden?: string[];
        /**
         * @maxItems 250
         */
        read_only?: string[];
      }[];
      stewards: string | null;
      name: string;
      label: string | null;
      description: string | null;
      version: number;
    };
  };
  object_crud_setup: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      object: string;
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  object_dimension_add: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      object: string;
      name: string;
      type:
        | 'text'
        | 'integer'
        | 'decimal'
        | 'boolean'
        | 'date'
        | 'datetime'
        | 'choice'
        | 'email'
        | 'url'
        | 'json'
        | 'reference';
      description?: string;
      required?: boolean;
      unique?: boolean;
      indexed?: boolean;
      /**
       * @maxItems 1000
       */
      options?: string[];
      target?: string;
    };
    output: {
      name: string;
      type:
        | 'text'
        | 'integer'
        | 'decimal'
        | 'boolean'
        | 'date'
        | 'datetime'
        | 'choice'
        | 'email'
        | 'url'
        | 'json'
        | 'reference';
      description?: string;
      required?: boolean;
      unique?: boolean;
      indexed?: boolean;
      /**
       * @maxItems 1000
       */
      options?: string[];
      target?: string;
    };
  };
  object_dimension_remove: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      object: string;
    };
    output: {
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
      relations: {
        object: string;
        dimension: string;
        target: string;
      }[];
      views: {
        name: string;
        object: string;
        description: string | null;
        version: number;
        dimensions: {
          name: string;
          type:
            | 'text'
            | 'integer'
            | 'decimal'
            | 'boolean'
            | 'date'
            | 'datetime'
            | 'choice'
            | 'email'
            | 'url'
            | 'json'
            | 'reference';
          description?: string;
          required?: boolean;
          unique?: boolean;
          indexed?: boolean;
          /**
           * @maxItems 1000
           */
          options?: string[];
          target?: string;
        }[];
        query?: {
          /**
           * @maxItems 250
           */
          dimensions?: string[];
          where?: {
            [k: string]: unknown;
          };
          /**
           * @maxItems 10
           */
          group_by?: string[];
          /**
           * @maxItems 50
           */
          aggregates?: {
            function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
            dimension?: string;
            name?: string;
          }[];
        };
      }[];
      access: {
        operations: ('read' | 'create' | 'update' | 'archive')[];
        read_only: string[];
        design: boolean;
      };
      permissions?: {
        group: string;
        operations: ('read' | 'create' | 'update' | 'archive')[];
        rows?: {
          [k: string]: unknown;
        };
        /**
         * @maxItems 250
         */
        hidden?: string[];
        /**
         * @maxItems 250
         */
        read_only?: string[];
      }[];
      stewards: string | null;
      name: string;
      label: string | null;
      description: string | null;
      version: number;
    };
  };
  object_dimension_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      rename?: string;
      type?:
        | 'text'
        | 'integer'
        | 'decimal'
        | 'boolean'
        | 'date'
        | 'datetime'
        | 'choice'
        | 'email'
        | 'url'
        | 'json'
        | 'reference';
      description?: string;
      required?: boolean;
      unique?: boolean;
      indexed?: boolean;
      /**
       * @maxItems 1000
       */
      options?: string[];
      object: string;
      name: string;
    };
    output: {
      name: string;
      type:
        | 'text'
        | 'integer'
        | 'decimal'
        | 'boolean'
        | 'date'
        | 'datetime'
        | 'choice'
        | 'email'
        | 'url'
        | 'json'
        | 'reference';
      description?: string;
      required?: boolean;
      unique?: boolean;
      indexed?: boolean;
      /**
       * @maxItems 1000
       */
      options?: string[];
      target?: string;
    };
  };
  object_map: {
    input: {
      [k: string]: never;
    };
    output: {
      objects: {
        name: string;
        dimensions: string[];
        views: string[];
        stewarded: boolean;
      }[];
      relations: {
        object: string;
        dimension: string;
        target: string;
      }[];
    };
  };
  object_permissions_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      object: string;
      group: string;
      operations: ('read' | 'create' | 'update' | 'archive')[];
      rows?: {
        [k: string]: unknown;
      };
      /**
       * @maxItems 250
       */
      hidden?: string[];
      /**
       * @maxItems 250
       */
      read_only?: string[];
    };
    output: {
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
      relations: {
        object: string;
        dimension: string;
        target: string;
      }[];
      views: {
        name: string;
        object: string;
        description: string | null;
        version: number;
        dimensions: {
          name: string;
          type:
            | 'text'
            | 'integer'
            | 'decimal'
            | 'boolean'
            | 'date'
            | 'datetime'
            | 'choice'
            | 'email'
            | 'url'
            | 'json'
            | 'reference';
          description?: string;
          required?: boolean;
          unique?: boolean;
          indexed?: boolean;
          /**
           * @maxItems 1000
           */
          options?: string[];
          target?: string;
        }[];
        query?: {
          /**
           * @maxItems 250
           */
          dimensions?: string[];
          where?: {
            [k: string]: unknown;
          };
          /**
           * @maxItems 10
           */
          group_by?: string[];
          /**
           * @maxItems 50
           */
          aggregates?: {
            function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
            dimension?: string;
            name?: string;
          }[];
        };
      }[];
      access: {
        operations: ('read' | 'create' | 'update' | 'archive')[];
        read_only: string[];
        design: boolean;
      };
      permissions?: {
        group: string;
        operations: ('read' | 'create' | 'update' | 'archive')[];
        rows?: {
          [k: string]: unknown;
        };
        /**
         * @maxItems 250
         */
        hidden?: string[];
        /**
         * @maxItems 250
         */
        read_only?: string[];
      }[];
      stewards: string | null;
      name: string;
      label: string | null;
      description: string | null;
      version: number;
    };
  };
  object_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        dimensions: string[];
        name: string;
        label: string | null;
        description: string | null;
        version: number;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  object_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name?: string;
      label?: string;
      description?: string;
      restore?: boolean;
      object: string;
    };
    output: {
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
      relations: {
        object: string;
        dimension: string;
        target: string;
      }[];
      views: {
        name: string;
        object: string;
        description: string | null;
        version: number;
        dimensions: {
          name: string;
          type:
            | 'text'
            | 'integer'
            | 'decimal'
            | 'boolean'
            | 'date'
            | 'datetime'
            | 'choice'
            | 'email'
            | 'url'
            | 'json'
            | 'reference';
          description?: string;
          required?: boolean;
          unique?: boolean;
          indexed?: boolean;
          /**
           * @maxItems 1000
           */
          options?: string[];
          target?: string;
        }[];
        query?: {
          /**
           * @maxItems 250
           */
          dimensions?: string[];
          where?: {
            [k: string]: unknown;
          };
          /**
           * @maxItems 10
           */
          group_by?: string[];
          /**
           * @maxItems 50
           */
          aggregates?: {
            function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
            dimension?: string;
            name?: string;
          }[];
        };
      }[];
      access: {
        operations: ('read' | 'create' | 'update' | 'archive')[];
        read_only: string[];
        design: boolean;
      };
      permissions?: {
        group: string;
        operations: ('read' | 'create' | 'update' | 'archive')[];
        rows?: {
          [k: string]: unknown;
        };
        /**
         * @maxItems 250
         */
        hidden?: string[];
        /**
         * @maxItems 250
         */
        read_only?: string[];
      }[];
      stewards: string | null;
      name: string;
      label: string | null;
      description: string | null;
      version: number;
    };
  };
  object_show: {
    input: {
      object: string;
    };
    output: {
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
      relations: {
        object: string;
        dimension: string;
        target: string;
      }[];
      views: {
        name: string;
        object: string;
        description: string | null;
        version: number;
        dimensions: {
          name: string;
          type:
            | 'text'
            | 'integer'
            | 'decimal'
            | 'boolean'
            | 'date'
            | 'datetime'
            | 'choice'
            | 'email'
            | 'url'
            | 'json'
            | 'reference';
          description?: string;
          required?: boolean;
          unique?: boolean;
          indexed?: boolean;
          /**
           * @maxItems 1000
           */
          options?: string[];
          target?: string;
        }[];
        query?: {
          /**
           * @maxItems 250
           */
          dimensions?: string[];
          where?: {
            [k: string]: unknown;
          };
          /**
           * @maxItems 10
           */
          group_by?: string[];
          /**
           * @maxItems 50
           */
          aggregates?: {
            function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
            dimension?: string;
            name?: string;
          }[];
        };
      }[];
      access: {
        operations: ('read' | 'create' | 'update' | 'archive')[];
        read_only: string[];
        design: boolean;
      };
      permissions?: {
        group: string;
        operations: ('read' | 'create' | 'update' | 'archive')[];
        rows?: {
          [k: string]: unknown;
        };
        /**
         * @maxItems 250
         */
        hidden?: string[];
        /**
         * @maxItems 250
         */
        read_only?: string[];
      }[];
      stewards: string | null;
      name: string;
      label: string | null;
      description: string | null;
      version: number;
    };
  };
  object_stewards_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      group?: string;
      object: string;
    };
    output: {
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
      relations: {
        object: string;
        dimension: string;
        target: string;
      }[];
      views: {
        name: string;
        object: string;
        description: string | null;
        version: number;
        dimensions: {
          name: string;
          type:
            | 'text'
            | 'integer'
            | 'decimal'
            | 'boolean'
            | 'date'
            | 'datetime'
            | 'choice'
            | 'email'
            | 'url'
            | 'json'
            | 'reference';
          description?: string;
          required?: boolean;
          unique?: boolean;
          indexed?: boolean;
          /**
           * @maxItems 1000
           */
          options?: string[];
          target?: string;
        }[];
        query?: {
          /**
           * @maxItems 250
           */
          dimensions?: string[];
          where?: {
            [k: string]: unknown;
          };
          /**
           * @maxItems 10
           */
          group_by?: string[];
          /**
           * @maxItems 50
           */
          aggregates?: {
            function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
            dimension?: string;
            name?: string;
          }[];
        };
      }[];
      access: {
        operations: ('read' | 'create' | 'update' | 'archive')[];
        read_only: string[];
        design: boolean;
      };
      permissions?: {
        group: string;
        operations: ('read' | 'create' | 'update' | 'archive')[];
        rows?: {
          [k: string]: unknown;
        };
        /**
         * @maxItems 250
         */
        hidden?: string[];
        /**
         * @maxItems 250
         */
        read_only?: string[];
      }[];
      stewards: string | null;
      name: string;
      label: string | null;
      description: string | null;
      version: number;
    };
  };
  object_view_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      object: string;
      where?: {
        [k: string]: unknown;
      };
      /**
       * @maxItems 10
       */
      group_by?: string[];
      /**
       * @maxItems 50
       */
      aggregates?: {
        function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
        dimension?: string;
        name?: string;
      }[];
      /**
       * @maxItems 250
       */
      dimensions?: string[];
      description?: string;
    };
    output: {
      name: string;
      object: string;
      description: string | null;
      version: number;
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
      query?: {
        /**
         * @maxItems 250
         */
        dimensions?: string[];
        where?: {
          [k: string]: unknown;
        };
        /**
         * @maxItems 10
         */
        group_by?: string[];
        /**
         * @maxItems 50
         */
        aggregates?: {
          function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
          dimension?: string;
          name?: string;
        }[];
      };
    };
  };
  object_view_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      rename?: string;
      archive?: boolean;
      where?: {
        [k: string]: unknown;
      };
      /**
       * @maxItems 10
       */
      group_by?: string[];
      /**
       * @maxItems 50
       */
      aggregates?: {
        function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
        dimension?: string;
        name?: string;
      }[];
      /**
       * @maxItems 250
       */
      dimensions?: string[];
      description?: string;
    };
    output: {
      name: string;
      object: string;
      description: string | null;
      version: number;
      dimensions: {
        name: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        description?: string;
        required?: boolean;
        unique?: boolean;
        indexed?: boolean;
        /**
         * @maxItems 1000
         */
        options?: string[];
        target?: string;
      }[];
      query?: {
        /**
         * @maxItems 250
         */
        dimensions?: string[];
        where?: {
          [k: string]: unknown;
        };
        /**
         * @maxItems 10
         */
        group_by?: string[];
        /**
         * @maxItems 50
         */
        aggregates?: {
          function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
          dimension?: string;
          name?: string;
        }[];
      };
    };
  };
  object_view_sql: {
    input: {
      name: string;
    };
    output: {
      sql: string;
      params: string[];
      columns: {
        [k: string]: string;
      };
    };
  };
  operator_site_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        kind: 'app' | 'artifact';
        slug: string;
        name: string;
        url: string;
        access: string;
        taken_down: string | null;
        limits: {
          memory_mb?: number;
          seconds?: number;
          requests_per_minute?: number;
        };
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  operator_workspace_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      plans: string[];
      currency: string;
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
      items: {
        slug: string;
        name: string;
        archived: boolean;
        owners: string | null;
        plan: string;
        standing: 'good' | 'near_limit' | 'low' | 'overdue' | 'unpaid' | 'limit_reached';
        balance: string;
      }[];
    };
  };
  passkey_add: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @default "Passkey"
       */
      name?: string;
      response: {
        [k: string]: unknown;
      };
    };
    output: {
      id: string;
      name: string;
      created_at: string;
      used_at: string | null;
    };
  };
  passkey_challenge: {
    input: {
      held?: string;
    };
    output: {
      options: {
        [k: string]: unknown;
      };
    };
  };
  passkey_remove: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      passkey: string;
    };
    output: {
      passkey: string;
    };
  };
  proposal_answer: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      id?: string;
      /**
       * @minItems 1
       * @maxItems 100
       */
      ids?: string[];
      answer: 'approve' | 'reject' | 'request_changes';
      reason?: string;
    };
    output: {
      proposals: {
        status: 'waiting' | 'approved' | 'applied' | 'rejected' | 'changes_requested' | 'withdrawn' | 'expired';
        id: string;
      }[];
    };
  };
  proposal_create: {
    input: {
      /**
       * @minItems 1
       * @maxItems 500
       */
      calls?: {
        tool: string;
        params: {
          [k: string]: unknown;
        };
      }[];
      reason?: string;
      apply_on_approval?: boolean;
      replaces?: string;
    };
    output: {
      calls: {
        tool: string;
        params: {
          [k: string]: unknown;
        } | null;
      }[];
      diff: {
        action: 'create' | 'update' | 'archive';
        kind: string;
        object?: string;
        id: string;
        label: string;
        version: number;
        created_by?: string;
        fields: {
          name: string;
          before:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          after:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
        }[];
      }[];
      diff_pages: number;
      decisions: {
        person: string;
        answer: 'approve' | 'reject' | 'request_changes';
        reason: string | null;
        at: string;
      }[];
      results: {
        tool: string;
        data: {
          [k: string]: unknown;
        } | null;
        exec: string | null;
      }[];
      correlation_id: string;
      applied_by_call: string | null;
      replaces: string | null;
      replaced_by: string | null;
      id: string;
      status: 'waiting' | 'approved' | 'applied' | 'rejected' | 'changes_requested' | 'withdrawn' | 'expired';
      url: string;
      summary: string;
      reason: string | null;
      person: string;
      client: string | null;
      change_count: number;
      stewards: string[];
      waiting_for: string[];
      waiting_for_me: boolean;
      mine: boolean;
      apply_on_approval: boolean;
      stale: boolean;
      conflicts: string[];
      failure: string | null;
      created_at: string;
      expires_at: string;
    };
  };
  proposal_execute: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      id: string;
    };
    output: {
      calls: {
        tool: string;
        params: {
          [k: string]: unknown;
        } | null;
      }[];
      diff: {
        action: 'create' | 'update' | 'archive';
        kind: string;
        object?: string;
        id: string;
        label: string;
        version: number;
        created_by?: string;
        fields: {
          name: string;
          before:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          after:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
        }[];
      }[];
      diff_pages: number;
      decisions: {
        person: string;
        answer: 'approve' | 'reject' | 'request_changes';
        reason: string | null;
        at: string;
      }[];
      results: {
        tool: string;
        data: {
          [k: string]: unknown;
        } | null;
        exec: string | null;
      }[];
      correlation_id: string;
      applied_by_call: string | null;
      replaces: string | null;
      replaced_by: string | null;
      id: string;
      status: 'waiting' | 'approved' | 'applied' | 'rejected' | 'changes_requested' | 'withdrawn' | 'expired';
      url: string;
      summary: string;
      reason: string | null;
      person: string;
      client: string | null;
      change_count: number;
      stewards: string[];
      waiting_for: string[];
      waiting_for_me: boolean;
      mine: boolean;
      apply_on_approval: boolean;
      stale: boolean;
      conflicts: string[];
      failure: string | null;
      created_at: string;
      expires_at: string;
    };
  };
  proposal_search: {
    input: {
      status?: 'waiting' | 'approved' | 'applied' | 'rejected' | 'changes_requested' | 'withdrawn' | 'expired';
      waiting_for_me?: boolean;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        url: string;
        summary: string;
        reason: string | null;
        person: string;
        client: string | null;
        change_count: number;
        stewards: string[];
        waiting_for: string[];
        waiting_for_me: boolean;
        mine: boolean;
        apply_on_approval: boolean;
        stale: boolean;
        conflicts: string[];
        failure: string | null;
        created_at: string;
        expires_at: string;
        id: string;
        status: 'waiting' | 'approved' | 'applied' | 'rejected' | 'changes_requested' | 'withdrawn' | 'expired';
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  proposal_show: {
    input: {
      /**
       * @default 1
       */
      diff_page?: number;
      id: string;
    };
    output: {
      calls: {
        tool: string;
        params: {
          [k: string]: unknown;
        } | null;
      }[];
      diff: {
        action: 'create' | 'update' | 'archive';
        kind: string;
        object?: string;
        id: string;
        label: string;
        version: number;
        created_by?: string;
        fields: {
          name: string;
          before:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          after:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
        }[];
      }[];
      diff_pages: number;
      decisions: {
        person: string;
        answer: 'approve' | 'reject' | 'request_changes';
        reason: string | null;
        at: string;
      }[];
      results: {
        tool: string;
        data: {
          [k: string]: unknown;
        } | null;
        exec: string | null;
      }[];
      correlation_id: string;
      applied_by_call: string | null;
      replaces: string | null;
      replaced_by: string | null;
      id: string;
      status: 'waiting' | 'approved' | 'applied' | 'rejected' | 'changes_requested' | 'withdrawn' | 'expired';
      url: string;
      summary: string;
      reason: string | null;
      person: string;
      client: string | null;
      change_count: number;
      stewards: string[];
      waiting_for: string[];
      waiting_for_me: boolean;
      mine: boolean;
      apply_on_approval: boolean;
      stale: boolean;
      conflicts: string[];
      failure: string | null;
      created_at: string;
      expires_at: string;
    };
  };
  proposal_wait: {
    input: {
      id: string;
    };
    output: {
      calls: {
        tool: string;
        params: {
          [k: string]: unknown;
        } | null;
      }[];
      diff: {
        action: 'create' | 'update' | 'archive';
        kind: string;
        object?: string;
        id: string;
        label: string;
        version: number;
        created_by?: string;
        fields: {
          name: string;
          before:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          after:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
        }[];
      }[];
      diff_pages: number;
      decisions: {
        person: string;
        answer: 'approve' | 'reject' | 'request_changes';
        reason: string | null;
        at: string;
      }[];
      results: {
        tool: string;
        data: {
          [k: string]: unknown;
        } | null;
        exec: string | null;
      }[];
      correlation_id: string;
      applied_by_call: string | null;
      replaces: string | null;
      replaced_by: string | null;
      id: string;
      status: 'waiting' | 'approved' | 'applied' | 'rejected' | 'changes_requested' | 'withdrawn' | 'expired';
      url: string;
      summary: string;
      reason: string | null;
      person: string;
      client: string | null;
      change_count: number;
      stewards: string[];
      waiting_for: string[];
      waiting_for_me: boolean;
      mine: boolean;
      apply_on_approval: boolean;
      stale: boolean;
      conflicts: string[];
      failure: string | null;
      created_at: string;
      expires_at: string;
    };
  };
  proposal_withdraw: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      id: string;
    };
    output: {
      status: 'waiting' | 'approved' | 'applied' | 'rejected' | 'changes_requested' | 'withdrawn' | 'expired';
      id: string;
    };
  };
  record_aggregate: {
    input: {
      object: string;
      having?: {
        [k: string]: unknown;
      };
      /**
       * @maxItems 10
       */
      sort?: string[];
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 100
       */
      per_page?: number;
      where?: {
        [k: string]: unknown;
      };
      /**
       * @maxItems 10
       */
      group_by?: string[];
      /**
       * @maxItems 50
       */
      aggregates?: {
        function: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
        dimension?: string;
        name?: string;
      }[];
    };
    output: {
      items: {
        group: {
          [k: string]: unknown;
        };
        values: {
          [k: string]: unknown;
        };
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  record_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @maxItems 10000
       */
      ids: string[];
      object: string;
    };
    output: {
      count: number;
      outcomes: {
        outcome: 'created' | 'updated' | 'archived' | 'unchanged';
        id: string;
        version: number;
      }[];
    };
  };
  record_bulk_insert: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @maxItems 10000
       */
      rows: {
        [k: string]: unknown;
      }[];
      object: string;
    };
    output: {
      count: number;
      outcomes: {
        outcome: 'created' | 'updated' | 'archived' | 'unchanged';
        id: string;
        version: number;
      }[];
    };
  };
  record_bulk_upsert: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      key: string;
      /**
       * @maxItems 10000
       */
      rows: {
        [k: string]: unknown;
      }[];
      object: string;
    };
    output: {
      count: number;
      outcomes: {
        outcome: 'created' | 'updated' | 'archived' | 'unchanged';
        id: string;
        version: number;
      }[];
    };
  };
  record_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      values: {
        [k: string]: unknown;
      };
      object: string;
    };
    output: {
      values: {
        [k: string]: unknown;
      };
      id: string;
      version: number;
    };
  };
  record_export: {
    input: {
      object: string;
      format: 'csv' | 'tsv' | 'xlsx' | 'jsonl';
      where?: {
        [k: string]: unknown;
      };
      keyword?: string;
      /**
       * @maxItems 300
       */
      fields?: string[];
    };
    output: {
      url: string;
      expires_at: string;
      file_name: string;
      count: number;
    };
  };
  record_import: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      object: string;
      file_name: string;
      content_base64?: string;
      upload?: string;
      key?: string;
      columns?: {
        [k: string]: string;
      };
      types?: {
        [k: string]: 'text' | 'integer' | 'decimal' | 'boolean' | 'date' | 'datetime' | 'email' | 'url' | 'json';
      };
      date_order?: 'day_first' | 'month_first';
      decimal_separator?: 'point' | 'comma';
      time_zone?: string;
      first_year?: number;
      header_row?: number;
      first_row?: number;
      last_row?: number;
      sheet?: string;
      delimiter?: string;
      encoding?: string;
    };
    output: {
      object: string;
      new_object: boolean;
      columns: {
        header: string;
        dimension: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
      }[];
      rows: number;
      created: number;
      updated: number;
      unchanged: number;
      notes: string[];
    };
  };
  record_revert: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      version: number;
      expected_version?: number;
      object: string;
      id: string;
    };
    output: {
      values: {
        [k: string]: unknown;
      };
      id: string;
      version: number;
    };
  };
  record_search: {
    input: {
      object: string;
      where?: {
        [k: string]: unknown;
      };
      /**
       * @maxItems 10
       */
      sort?: string[];
      /**
       * @maxItems 300
       */
      fields?: string[];
      cursor?: string;
      archived?: boolean;
      written_by?: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      exact_total?: boolean;
    };
    output: {
      next_cursor?: string;
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
      items: {
        values: {
          [k: string]: unknown;
        };
        id: string;
        version: number;
      }[];
    };
  };
  record_show: {
    input: {
      /**
       * @maxItems 50
       */
      expand?: string[];
      object: string;
      id: string;
    };
    output: {
      created_at: string;
      updated_at: string;
      references?: {
        [k: string]: unknown;
      };
      id: string;
      version: number;
      values: {
        [k: string]: unknown;
      };
    };
  };
  record_update: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      values: {
        [k: string]: unknown;
      };
      expected_version?: number;
      object: string;
      id: string;
    };
    output: {
      values: {
        [k: string]: unknown;
      };
      id: string;
      version: number;
    };
  };
  runtime_export: {
    input: {
      format: 'csv' | 'tsv' | 'xlsx' | 'jsonl';
      solution: string;
      grid: string;
      view?: string;
      environment?: 'current' | 'testing' | 'production';
      where?: {
        [k: string]: unknown;
      };
      keyword?: string;
    };
    output: {
      url: string;
      expires_at: string;
      file_name: string;
      count: number;
    };
  };
  runtime_figures: {
    input: {
      screen: string;
      component: string;
      solution: string;
      /**
       * @default "production"
       */
      environment?: 'current' | 'testing' | 'production';
      record?: string;
    };
    output: {
      figure: {
        name: string;
        label: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        format?: 'money' | 'percent' | 'textarea';
        /**
         * @maxItems 1000
         */
        options?: string[];
        title?: string;
        screen?: string;
      };
      group?: {
        name: string;
        label: string;
        type:
          | 'text'
          | 'integer'
          | 'decimal'
          | 'boolean'
          | 'date'
          | 'datetime'
          | 'choice'
          | 'email'
          | 'url'
          | 'json'
          | 'reference';
        format?: 'money' | 'percent' | 'textarea';
        /**
         * @maxItems 1000
         */
        options?: string[];
        title?: string;
        screen?: string;
      };
      rows: {
        [k: string]: unknown;
      }[];
      more: boolean;
    };
  };
  runtime_form: {
    input: {
      action: string;
      input?: {
        [k: string]: unknown;
      };
      solution: string;
      /**
       * @default "production"
       */
      environment?: 'current' | 'testing' | 'production';
      record?: string;
    };
    output: {
      title: string;
      description?: string;
      columns: number;
      submit_label: string;
      success_message?: string;
      next_screen?: string;
      version?: number;
      sections: {
        title?: string;
        description?: string;
        fields: {
          name: string;
          label: string;
          type:
            | 'text'
            | 'textarea'
            | 'email'
            | 'url'
            | 'number'
            | 'money'
            | 'percent'
            | 'checkbox'
            | 'date'
            | 'datetime'
            | 'select'
            | 'radio'
            | 'lookup'
            | 'json';
          initial:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          required: boolean;
          editable: boolean;
          wide?: boolean;
          help?: string;
          dimension?: string;
          /**
           * @maxItems 1000
           */
          options: string[];
          /**
           * @maxItems 100
           */
          after?: string[];
        }[];
      }[];
      /**
       * @maxItems 300
       */
      deciding: string[];
      /**
       * @maxItems 300
       */
      concealed: string[];
      errors: {
        [k: string]: string;
      };
    };
  };
  runtime_lookup: {
    input: {
      field: string;
      keyword?: string;
      chosen?: string;
      solution: string;
      /**
       * @default "production"
       */
      environment?: 'current' | 'testing' | 'production';
      record?: string;
      action: string;
      input?: {
        [k: string]: unknown;
      };
    };
    output: {
      items: {
        id: string;
        label: string;
      }[];
    };
  };
  runtime_open: {
    input: {
      screen?: string;
      solution: string;
      /**
       * @default "production"
       */
      environment?: 'current' | 'testing' | 'production';
      record?: string;
    };
    output: {
      label: string;
      color: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency: string;
      drawer: {
        screen: string;
        label?: string;
        icon?:
          | 'home'
          | 'dashboard'
          | 'list'
          | 'people'
          | 'building'
          | 'briefcase'
          | 'money'
          | 'calendar'
          | 'document'
          | 'box'
          | 'cart'
          | 'check'
          | 'mail'
          | 'star'
          | 'tool'
          | 'chart';
        heading?: string;
      }[];
      screen?: {
        name: string;
        title: string;
        description?: string;
        layout?: 'wide' | 'narrow';
        record?: string;
        parent?: {
          screen: string;
          label: string;
          on_record?: boolean;
        };
        components: {
          name: string;
          type: 'grid_view' | 'form' | 'detail' | 'text' | 'metric' | 'chart' | 'button';
          title?: string;
          width?: 'full' | 'two_thirds' | 'half' | 'third' | 'quarter';
          text?: string;
          chart?: 'bar' | 'line' | 'donut';
          grid?: {
            grid: string;
            view: string;
            link?: string;
            search: boolean;
            export: boolean;
            opens?: string;
            adds?: {
              screen: string;
              label: string;
              on_record?: boolean;
            };
            actions: {
              name: string;
              label: string;
              form?: boolean;
              on_record?: boolean;
              archives?: boolean;
              confirm?: string;
            }[];
          };
          detail?: {
            object: string;
            columns: {
              name: string;
              label: string;
              type:
                | 'text'
                | 'integer'
                | 'decimal'
                | 'boolean'
                | 'date'
                | 'datetime'
                | 'choice'
                | 'email'
                | 'url'
                | 'json'
                | 'reference';
              format?: 'money' | 'percent' | 'textarea';
              /**
               * @maxItems 1000
               */
              options?: string[];
              title?: string;
              screen?: string;
            }[];
            values: {
              [k: string]: unknown;
            };
            history?: string;
          };
          action?: {
            name: string;
            label: string;
            form?: boolean;
            on_record?: boolean;
            archives?: boolean;
            confirm?: string;
          };
          opens?: {
            screen: string;
            label: string;
            on_record?: boolean;
          };
        }[];
      };
    };
  };
  screen_component_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
      screen: string;
      component: string;
      type?: 'grid_view' | 'form' | 'detail' | 'text' | 'metric' | 'chart' | 'button';
      before?: string;
      remove?: boolean;
      title?: string;
      width?: 'full' | 'two_thirds' | 'half' | 'third' | 'quarter';
      view?: string;
      form?: string;
      /**
       * @maxItems 250
       */
      fields?: string[];
      history?: boolean;
      text?: string;
      grid?: string;
      function?: 'count' | 'count_distinct' | 'sum' | 'avg' | 'min' | 'max';
      dimension?: string;
      where?: {
        [k: string]: unknown;
      };
      group_by?: string;
      chart?: 'bar' | 'line' | 'donut';
      link?: string;
      action?: string;
      opens?: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  screen_remove: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      screen: string;
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  screen_rename: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      edit: string;
      screen: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  screen_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      title?: string;
      description?: string;
      layout?: 'wide' | 'narrow';
      object?: string;
      edit: string;
      screen: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  screenflow_generate: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @minItems 1
       * @maxItems 100
       */
      objects: string[];
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  screenflow_map: {
    input: {
      edit?: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      solution: string;
    };
    output: {
      drawer: {
        screen: string;
        label?: string;
        icon?:
          | 'home'
          | 'dashboard'
          | 'list'
          | 'people'
          | 'building'
          | 'briefcase'
          | 'money'
          | 'calendar'
          | 'document'
          | 'box'
          | 'cart'
          | 'check'
          | 'mail'
          | 'star'
          | 'tool'
          | 'chart';
        heading?: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
      items: {
        name: string;
        label: string;
        object?: string;
        components: {
          name: string;
          type: 'grid_view' | 'form' | 'detail' | 'text' | 'metric' | 'chart' | 'button';
          about: string;
        }[];
        /**
         * @maxItems 100
         */
        links: string[];
      }[];
    };
  };
  server_ping: {
    input: {
      [k: string]: never;
    };
    output: {
      version: string;
      time: string;
    };
  };
  service_account_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      /**
       * @default "member"
       */
      role?: 'viewer' | 'member' | 'builder' | 'admin';
      responsible?: string;
    };
    output: {
      id: string;
      name: string;
      email: string;
      role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
      responsible: string;
    };
  };
  service_account_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      service_account: string;
      responsible: string;
    };
    output: {
      id: string;
      name: string;
      email: string;
      role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
      responsible: string;
    };
  };
  session_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        kind: 'branch';
        id: string;
        name: string;
        app: string;
        commit: string;
        sandbox: 'idle' | 'busy';
        preview_url: string | null;
        preview_stale: boolean;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  solution_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      solution: string;
    };
    output: {
      version: number;
      frozen: boolean;
      open_edit?: {
        edit: string;
        person: string;
        client: string | null;
        began_at: string;
      };
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
      name: string;
      environments: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
    };
  };
  solution_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
    };
    output: {
      version: number;
      frozen: boolean;
      open_edit?: {
        edit: string;
        person: string;
        client: string | null;
        began_at: string;
      };
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
      name: string;
      environments: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
    };
  };
  solution_edit_apply: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @minItems 1
       * @maxItems 1000
       */
      edits: {
        tool: string;
        params: {
          [k: string]: unknown;
        };
      }[];
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  solution_edit_begin: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      solution: string;
    };
    output: {
      edit: string;
      version: number;
      next: string;
    };
  };
  solution_edit_commit: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
    };
    output: {
      edit: string;
      version: number;
      next: string;
    };
  };
  solution_edit_drift: {
    input: {
      edit: string;
    };
    output: {
      solution: {
        action: 'create' | 'update' | 'archive';
        kind: 'form' | 'grid' | 'view' | 'screen' | 'workflow' | 'action' | 'drawer';
        name: string;
        fields: {
          name: string;
          before:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          after:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
        }[];
      }[];
      objects: {
        name: string;
        fields: {
          name: string;
          before:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          after:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
        }[];
      }[];
      /**
       * @maxItems 100
       */
      conflicts: string[];
    };
  };
  solution_edit_preview: {
    input: {
      edit: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        action: 'create' | 'update' | 'archive';
        kind: 'form' | 'grid' | 'view' | 'screen' | 'workflow' | 'action' | 'drawer';
        name: string;
        fields: {
          name: string;
          before:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          after:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
        }[];
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  solution_edit_rollback: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      edit: string;
    };
    output: {
      edit: string;
      version: number;
      next: string;
    };
  };
  solution_freeze_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      frozen: boolean;
      solution: string;
    };
    output: {
      version: number;
      frozen: boolean;
      open_edit?: {
        edit: string;
        person: string;
        client: string | null;
        began_at: string;
      };
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
      name: string;
      environments: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
    };
  };
  solution_map: {
    input: {
      kind?: 'form' | 'grid' | 'view' | 'screen' | 'workflow' | 'action';
      name?: string;
      /**
       * @default 1
       */
      page?: number;
      solution: string;
      edit?: string;
    };
    output: {
      forms: {
        name: string;
        label: string;
        about: string;
        outline?: {
          [k: string]: string;
        };
      }[];
      grids: {
        name: string;
        label: string;
        about: string;
        outline?: {
          [k: string]: string;
        };
      }[];
      views: {
        name: string;
        label: string;
        about: string;
        outline?: {
          [k: string]: string;
        };
      }[];
      screens: {
        name: string;
        label: string;
        about: string;
        outline?: {
          [k: string]: string;
        };
      }[];
      workflows: {
        name: string;
        label: string;
        about: string;
        outline?: {
          [k: string]: string;
        };
      }[];
      actions: {
        name: string;
        label: string;
        about: string;
        outline?: {
          [k: string]: string;
        };
      }[];
      problems: string[];
      pages: number;
    };
  };
  solution_part_remove: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      kind: 'form' | 'grid' | 'workflow' | 'action';
      name: string;
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  solution_publish: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @default "production"
       */
      to?: 'testing' | 'production';
      solution: string;
    };
    output: {
      version: number;
      frozen: boolean;
      open_edit?: {
        edit: string;
        person: string;
        client: string | null;
        began_at: string;
      };
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
      name: string;
      environments: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
    };
  };
  solution_revert: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      version: number;
      solution: string;
    };
    output: {
      version: number;
      frozen: boolean;
      open_edit?: {
        edit: string;
        person: string;
        client: string | null;
        began_at: string;
      };
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
      name: string;
      environments: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
    };
  };
  solution_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        name: string;
        environments: {
          name: 'current' | 'testing' | 'production';
          version: number | null;
          url: string | null;
        }[];
        label?: string;
        description?: string;
        color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
        currency?: string;
        /**
         * @maxItems 100
         */
        groups?: string[];
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  solution_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      solution: string;
      name?: string;
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
    };
    output: {
      version: number;
      frozen: boolean;
      open_edit?: {
        edit: string;
        person: string;
        client: string | null;
        began_at: string;
      };
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
      name: string;
      environments: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
    };
  };
  solution_show: {
    input: {
      solution: string;
    };
    output: {
      version: number;
      frozen: boolean;
      open_edit?: {
        edit: string;
        person: string;
        client: string | null;
        began_at: string;
      };
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
      name: string;
      environments: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
    };
  };
  solution_unpublish: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @default "production"
       */
      from?: 'testing' | 'production';
      solution: string;
    };
    output: {
      version: number;
      frozen: boolean;
      open_edit?: {
        edit: string;
        person: string;
        client: string | null;
        began_at: string;
      };
      label?: string;
      description?: string;
      color?: 'indigo' | 'blue' | 'cyan' | 'teal' | 'green' | 'orange' | 'red' | 'grape' | 'violet';
      currency?: string;
      /**
       * @maxItems 100
       */
      groups?: string[];
      name: string;
      environments: {
        name: 'current' | 'testing' | 'production';
        version: number | null;
        url: string | null;
      }[];
    };
  };
  terms_accept: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
    };
    output: {
      url: string | null;
    };
  };
  tool_call: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      params?: {
        [k: string]: unknown;
      };
      tool: string;
    };
    output: {
      [k: string]: never;
    };
  };
  tool_level_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      tool: string;
      level: 'allow' | 'ask' | 'deny';
      effect?: 'read' | 'propose' | 'execute';
      connection?: string;
    };
    output: {
      changed: string[];
      tool: string;
      level: 'allow' | 'ask' | 'deny';
      effect?: 'read' | 'propose' | 'execute';
      connection?: string;
    };
  };
  tool_rule_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      id: string;
    };
    output: {
      tool: string | null;
      object: string | null;
      where: {
        [k: string]: unknown;
      } | null;
      level: 'allow' | 'ask' | 'deny' | null;
      stewards: string | null;
      id: string;
    };
  };
  tool_rule_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        tool: string | null;
        object: string | null;
        where: {
          [k: string]: unknown;
        } | null;
        level: 'allow' | 'ask' | 'deny' | null;
        stewards: string | null;
        id: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  tool_rule_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      tool?: string;
      object?: string;
      where: {
        [k: string]: unknown;
      };
      level?: 'allow' | 'ask' | 'deny';
      stewards?: string;
    };
    output: {
      tool: string | null;
      object: string | null;
      where: {
        [k: string]: unknown;
      } | null;
      level: 'allow' | 'ask' | 'deny' | null;
      stewards: string | null;
      id: string;
    };
  };
  tool_search: {
    input: {
      connection?: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        name: string;
        family: string;
        connection?: string;
        summary: string;
        effect: 'read' | 'propose' | 'execute';
        level: 'allow' | 'ask' | 'deny' | 'none';
        levels?: ('allow' | 'ask' | 'deny')[];
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  tool_show: {
    input: {
      tool: string;
    };
    output: {
      version: number;
      replaced_by?: string;
      permission: string;
      input_schema: {
        [k: string]: unknown;
      };
      output_schema: {
        [k: string]: unknown;
      };
      refusals: string[];
      example: {
        [k: string]: unknown;
      };
      example_result?: {
        [k: string]: unknown;
      };
      name: string;
      family: string;
      connection?: string;
      summary: string;
      effect: 'read' | 'propose' | 'execute';
      level: 'allow' | 'ask' | 'deny' | 'none';
      levels?: ('allow' | 'ask' | 'deny')[];
    };
  };
  usage_search: {
    input: {
      /**
       * @default "meter"
       */
      by?: 'meter' | 'app' | 'branch' | 'day';
      from?: string;
      to?: string;
      meter?: 'tool_calls' | 'sandbox_seconds' | 'app_requests' | 'storage' | 'outbound_calls';
      app?: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      total_cost: string;
      currency: string;
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
      items: {
        day?: string;
        app?: string | null;
        branch?: string | null;
        meter: 'tool_calls' | 'sandbox_seconds' | 'app_requests' | 'storage' | 'outbound_calls';
        quantity: number;
        cost: string;
      }[];
    };
  };
  user_erase: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      email: string;
    };
    output: {
      id: string;
    };
  };
  user_logout: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @default false
       */
      everywhere?: boolean;
    };
    output: {
      count: number;
    };
  };
  user_show: {
    input: {
      [k: string]: never;
    };
    output: {
      owns_account: boolean;
      passkeys: {
        id: string;
        name: string;
        created_at: string;
        used_at: string | null;
      }[];
      invitations: {
        workspace: string;
        workspace_name: string;
        id: string;
        role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
        invited_by: string;
        expires_at: string;
      }[];
      awaiting_terms: string | null;
      awaiting_sign_on: string[];
      operator: boolean;
      families: string[];
    };
  };
  user_whoami: {
    input: {
      [k: string]: never;
    };
    output: {
      person: {
        id: string;
        email: string;
        name: string | null;
      };
      grant: {
        id: string;
        name: string;
        effect: 'read' | 'propose' | 'execute';
        families: string[] | null;
      } | null;
      workspaces: {
        archived: boolean;
        role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
        steward: boolean;
        auditor: boolean;
        slug: string;
        name: string;
        development: boolean;
      }[];
    };
  };
  variable_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      environment: 'current' | 'testing' | 'production';
      name: string;
      solution: string;
    };
    output: {
      environment: 'current' | 'testing' | 'production';
      name: string;
      value: string;
    };
  };
  variable_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      value: string;
      solution: string;
      environment: 'current' | 'testing' | 'production';
      name: string;
    };
    output: {
      environment: 'current' | 'testing' | 'production';
      name: string;
      value: string;
    };
  };
  variable_search: {
    input: {
      environment?: 'current' | 'testing' | 'production';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      solution: string;
    };
    output: {
      items: {
        environment: 'current' | 'testing' | 'production';
        name: string;
        value: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  variable_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      value: string;
      solution: string;
      environment: 'current' | 'testing' | 'production';
      name: string;
    };
    output: {
      environment: 'current' | 'testing' | 'production';
      name: string;
      value: string;
    };
  };
  version_compare: {
    input: {
      from: number;
      to: number;
      uri: string;
    };
    output: {
      from: {
        version: number;
        action: 'create' | 'update' | 'archive';
        at: string;
        person: string | null;
        grant: string | null;
        client: string | null;
        tool: string;
        correlation_id: string;
      };
      to: {
        version: number;
        action: 'create' | 'update' | 'archive';
        at: string;
        person: string | null;
        grant: string | null;
        client: string | null;
        tool: string;
        correlation_id: string;
      };
      fields: {
        name: string;
        before:
          | string
          | number
          | boolean
          | {
              [k: string]: unknown;
            }
          | unknown[]
          | null;
        after:
          | string
          | number
          | boolean
          | {
              [k: string]: unknown;
            }
          | unknown[]
          | null;
      }[];
    };
  };
  version_search: {
    input: {
      uri: string;
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      exact_total?: boolean;
    };
    output: {
      items: {
        fields: {
          name: string;
          before:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
          after:
            | string
            | number
            | boolean
            | {
                [k: string]: unknown;
              }
            | unknown[]
            | null;
        }[];
        version: number;
        action: 'create' | 'update' | 'archive';
        at: string;
        person: string | null;
        grant: string | null;
        client: string | null;
        tool: string;
        correlation_id: string;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  version_show: {
    input: {
      version?: number;
      at?: string;
      uri: string;
    };
    output: {
      values: {
        [k: string]: unknown;
      };
      version: number;
      action: 'create' | 'update' | 'archive';
      at: string;
      person: string | null;
      grant: string | null;
      client: string | null;
      tool: string;
      correlation_id: string;
    };
  };
  workflow_action_wire: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      workflow: string;
      action: string;
      label?: string;
      form?: string;
      confirm?: string;
      when?: {
        [k: string]: unknown;
      };
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  workflow_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      title?: string;
      object?: string;
      /**
       * @minItems 1
       * @maxItems 200
       */
      steps: {
        name: string;
        type: 'condition' | 'create' | 'update' | 'archive' | 'operation' | 'notify' | 'approval' | 'workflow';
        where?: {
          [k: string]: unknown;
        };
        object?: string;
        record?: string;
        values?: {
          [k: string]: unknown;
        };
        operation?: string;
        params?: {
          [k: string]: unknown;
        };
        group?: string;
        message?: string;
        workflow?: string;
        next?: string;
        otherwise?: string;
      }[];
      replace?: boolean;
      edit: string;
    };
    output: {
      /**
       * @maxItems 100
       */
      staged: string[];
      next: string;
    };
  };
  workflow_run_answer: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      id: string;
      answer: 'approve' | 'reject' | 'cancel';
      comment?: string;
    };
    output: {
      id: string;
      status: 'running' | 'waiting' | 'done' | 'rejected' | 'failed' | 'cancelled';
    };
  };
  workflow_run_search: {
    input: {
      id?: string;
      workflow?: string;
      record?: string;
      status?: 'running' | 'waiting' | 'done' | 'rejected' | 'failed' | 'cancelled';
      environment?: 'current' | 'testing' | 'production';
      inbox?: 'to_answer' | 'mine';
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
      solution: string;
    };
    output: {
      items: {
        id: string;
        action: string;
        label: string;
        environment: 'current' | 'testing' | 'production';
        status: 'running' | 'waiting' | 'done' | 'rejected' | 'failed' | 'cancelled';
        correlation_id: string;
        person: string;
        started_at: string;
        record?: string;
        screen?: string;
        steps: {
          name: string;
          type: 'condition' | 'create' | 'update' | 'archive' | 'operation' | 'notify' | 'approval' | 'workflow';
          outcome: 'done' | 'not_met' | 'waiting' | 'approved' | 'rejected' | 'failed' | 'cancelled' | 'dry_run';
          message?: string;
          note?: string;
          error?: string;
          diff?: {
            action: 'create' | 'update' | 'archive';
            kind: string;
            object?: string;
            id: string;
            label: string;
            version: number;
            created_by?: string;
            fields: {
              name: string;
              before:
                | string
                | number
                | boolean
                | {
                    [k: string]: unknown;
                  }
                | unknown[]
                | null;
              after:
                | string
                | number
                | boolean
                | {
                    [k: string]: unknown;
                  }
                | unknown[]
                | null;
            }[];
          }[];
        }[];
        awaits?: {
          kind: 'held' | 'proposal';
          id: string;
          url: string;
        };
        may_answer: boolean;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  workspace_archive: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @default true
       */
      archived?: boolean;
    };
    output: {
      /**
       * @default true
       */
      archived?: boolean;
    };
  };
  workspace_create: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
      slug: string;
    };
    output: {
      slug: string;
      name: string;
      development: boolean;
    };
  };
  workspace_plan_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      plan?: string;
      credit?: number;
      slug: string;
    };
    output: {
      plan: {
        name: string;
        paid: boolean;
        prices: {
          [k: string]: string;
        };
        app_limit: number;
        branch_limit: number;
        sandbox_limit: number;
        spending_limit: string;
      };
      currency: string;
      balance: string;
      spent: string;
      limit: string;
      standing: 'good' | 'near_limit' | 'low' | 'overdue' | 'unpaid' | 'limit_reached';
      stops_at: string | null;
      reload: {
        threshold: string;
        amount: string;
        declined: string | null;
      } | null;
      card_last_digits: string | null;
      takes_cards: boolean;
    };
  };
  workspace_policy_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      ask_in_client?: boolean;
      sso_required?: boolean;
      members_connect?: boolean;
      idempotency_days?: number;
      held_hours?: number;
    };
    output: {
      ask_in_client?: boolean;
      sso_required?: boolean;
      members_connect?: boolean;
      idempotency_days?: number;
      held_hours?: number;
    };
  };
  workspace_scim_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      /**
       * @default true
       */
      enabled?: boolean;
      role?: 'viewer' | 'member' | 'builder';
    };
    output: {
      token?: string;
      enabled: boolean;
      role: 'viewer' | 'member' | 'builder';
      url: string;
    };
  };
  workspace_search: {
    input: {
      keyword?: string;
      /**
       * @default 1
       */
      page?: number;
      /**
       * @default 20
       */
      per_page?: number;
    };
    output: {
      items: {
        archived: boolean;
        role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
        steward: boolean;
        auditor: boolean;
        slug: string;
        name: string;
        development: boolean;
      }[];
      page: number;
      per_page: number;
      total_count: number;
      total_is_estimate?: boolean;
    };
  };
  workspace_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      name: string;
    };
    output: {
      slug: string;
      name: string;
      development: boolean;
    };
  };
  workspace_show: {
    input: {
      [k: string]: never;
    };
    output: {
      members: {
        groups: string[];
        responsible: string | null;
        id: string;
        email: string;
        name: string | null;
        role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
        steward: boolean;
        auditor: boolean;
      }[];
      counts: {
        [k: string]: number;
      };
      policy: {
        ask_in_client?: boolean;
        sso_required?: boolean;
        members_connect?: boolean;
        idempotency_days?: number;
        held_hours?: number;
      };
      public_key: string;
      slug: string;
      name: string;
      development: boolean;
    };
  };
  workspace_sso_set: {
    input: {
      idempotency_key?: string;
      dry_run?: boolean;
      sealed_client_secret?: string;
      enabled?: boolean;
      issuer?: string;
      client_id?: string;
      scope?: string;
      domains?: string[];
      role?: 'viewer' | 'member' | 'builder';
      groups_claim?: string;
      groups?: {
        [k: string]: string;
      };
    };
    output: {
      confidential: boolean;
      redirect_uri: string;
      sign_on_url: string;
      enabled?: boolean;
      issuer?: string;
      client_id?: string;
      scope?: string;
      domains?: string[];
      role?: 'viewer' | 'member' | 'builder';
      groups_claim?: string;
      groups?: {
        [k: string]: string;
      };
    };
  };
  workspace_sso_show: {
    input: {
      [k: string]: never;
    };
    output: {
      sso: {
        confidential: boolean;
        redirect_uri: string;
        sign_on_url: string;
        enabled?: boolean;
        issuer?: string;
        client_id?: string;
        scope?: string;
        domains?: string[];
        role?: 'viewer' | 'member' | 'builder';
        groups_claim?: string;
        groups?: {
          [k: string]: string;
        };
      };
      scim: {
        enabled: boolean;
        role: 'viewer' | 'member' | 'builder';
        url: string;
      };
    };
  };
  workspace_use: {
    input: {
      workspace: string;
    };
    output: {
      workspace: string;
      slug: string;
      name: string;
      development: boolean;
      archived: boolean;
      role: 'viewer' | 'member' | 'builder' | 'admin' | 'owner';
      steward: boolean;
      auditor: boolean;
    };
  };
}
