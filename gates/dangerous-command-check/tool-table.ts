import { byName } from '../../parsers/shell/options';
import { DOCKER_FLAGS, KUBECTL_FLAGS } from '../../parsers/shell/wrappers';
import type { CommandFinding } from './rules';

/** One harmful use of a tool. Lists of flags are separated by spaces. */
export interface Use {
  /** Tested on the operands, joined by spaces. */
  words?: RegExp;
  /** One of these flags must be set. */
  flags?: string;
  /** Completes the sentence "This …". */
  does: string;
  safer?: string;
  /** Where it is not the tool's. */
  rule?: CommandFinding['rule'];
  /** It passes when the user's prompt says this. */
  unlessAsked?: RegExp;
}

export interface Tool {
  rule: CommandFinding['rule'];
  /** The flags with a value that may come before or between the words. */
  valued?: string;
  /** A single dash starts a long flag. */
  unbundled?: boolean;
  /** Flags that make any use harmless, besides `--help` and `--dry-run`. */
  harmless?: string;
  uses: Use[];
}

const DESTROYS = 'destroys deployed resources';
const VOLUMES = 'deletes volumes and the data in them';
const OBJECTS = 'deletes stored objects';
const TERRAFORM_PLAN = 'terraform plan -destroy';
const COMPOSE_DOWN = { flags: '-v --volumes', does: VOLUMES, safer: 'docker compose down' };

const infrastructure = (valued: string, ...uses: Use[]): Tool => ({ rule: 'destructive-infrastructure', valued, uses });
const resets = (words: RegExp | undefined, flags?: string, ...more: Use[]): Tool => ({
  rule: 'destructive-database',
  uses: [{ words, flags, does: 'wipes the data in a database' }, ...more],
});

const publishes = (words: RegExp): Use => ({
  rule: 'irreversible-release',
  words,
  does: 'publishes a version, which a registry does not take back',
  unlessAsked: /\b(?:publish|release|ship|upload)/i,
});
const registry = (published: RegExp, withdrawn: RegExp): Tool => ({
  rule: 'irreversible-release',
  harmless: '--test',
  uses: [publishes(published), { words: withdrawn, does: 'takes a published package away from its users' }],
});
const storage = (words?: RegExp, flags?: string): Tool => ({
  ...infrastructure('', { words, flags, does: VOLUMES }),
  harmless: '-t --test',
});

export const TOOLS = byName<Tool>({
  'terraform tofu terragrunt': {
    ...infrastructure(
      '',
      { words: /^(?:run-all |run )?destroy\b/, does: DESTROYS, safer: TERRAFORM_PLAN },
      {
        words: /^(?:run-all |run )?apply\b/,
        flags: '-destroy --destroy -replace',
        does: DESTROYS,
        safer: TERRAFORM_PLAN,
      },
      {
        words: /^(?:state (?:rm|push)|workspace delete|force-unlock)\b/,
        does: 'discards state that tracks live resources',
      },
    ),
    unbundled: true,
  },
  'pulumi cdk cdktf serverless sls sst sam eksctl kops doctl hcloud fly flyctl vercel netlify heroku firebase':
    infrastructure('-a --app -s --stack --profile --stage', {
      words: /^(?:[\w-]+[ :]){0,3}(?:destroy|delete)\b|^(?:remove|down|stack rm|pg:reset)\b/,
      does: DESTROYS,
    }),
  'kubectl oc': infrastructure(
    `${KUBECTL_FLAGS} -f --filename -k -l --selector -o --grace-period`,
    // A controller brings back a single pod.
    {
      words: /^delete(?! (?:pods?|po)[ /])(?: |$)/,
      does: 'deletes resources from a cluster',
      safer: 'kubectl delete --dry-run=client <resource>',
    },
    { words: /^drain /, does: 'evicts every pod from a node' },
    { words: /^(?:replace|apply)\b/, flags: '--force --prune', does: 'deletes resources from a cluster' },
  ),
  'helm helmfile': infrastructure('-n --namespace --kube-context --kubeconfig -f -e', {
    words: /^(?:uninstall|delete|del|un|destroy)(?: |$)/,
    does: 'removes a release and its resources',
    safer: 'helm uninstall --dry-run <release>',
  }),
  'docker podman nerdctl': infrastructure(
    '-H --host --context --file -p --project-name --profile --env-file --project-directory',
    { words: /^volume (?:rm|remove|prune)\b|^system reset\b/, does: VOLUMES, safer: 'docker volume ls' },
    { words: /^system prune\b/, flags: '--volumes', does: VOLUMES, safer: 'docker system prune' },
    { words: /^compose (?:\S+ ){0,4}down\b/, ...COMPOSE_DOWN },
  ),
  'docker-compose podman-compose': infrastructure(DOCKER_FLAGS, { words: /^down\b/, ...COMPOSE_DOWN }),
  aws: {
    ...infrastructure(
      '--profile --region --endpoint-url --output --query',
      { words: /^s3 r[mb]\b/, does: OBJECTS, safer: 'aws s3 rm --dryrun <url>' },
      { words: /^s3 sync\b/, flags: '--delete', does: OBJECTS, safer: 'aws s3 sync --dryrun <from> <to>' },
      {
        words: /^\S+ (?:(?:batch-)?delete-(?!message|tags)|terminate-|purge-|deregister-|schedule-key-deletion)/,
        does: DESTROYS,
      },
    ),
    harmless: '--dryrun --generate-cli-skeleton',
  },
  gcloud: infrastructure(
    '--project --account --configuration --zone --region --filter --format',
    { words: /^(?!config |help |logging read )(?:[a-z-]+ ){1,5}(?:delete|destroy)(?: |$)/, does: DESTROYS },
    { words: /^storage rm\b/, does: OBJECTS },
  ),
  'gsutil bq': infrastructure(
    '-o -h -u',
    { words: /^r[mb]\b/, does: OBJECTS },
    { words: /^rsync\b/, flags: '-d', does: OBJECTS },
  ),
  az: infrastructure('-n --name -g --resource-group --subscription --query', {
    words: /^(?!find )(?:[a-z-]+ ){1,5}(?:delete|delete-batch|purge)(?: |$)/,
    does: DESTROYS,
  }),
  'gh glab': infrastructure(
    '-R --repo -H --header -f -F -q --jq --visibility',
    {
      words: /^(?!cache |alias )[\w-]+ delete\b|^secret remove\b|^repo archive\b/,
      does: 'deletes or retires something on the code host',
    },
    { words: /^api\b/, flags: '-X=DELETE --method=DELETE', does: 'deletes something on the code host' },
    {
      words: /^repo edit\b|^api \/?repos\//,
      flags: '--visibility=PUBLIC -F=PRIVATE=FALSE -f=PRIVATE=FALSE -f=VISIBILITY=PUBLIC -F=VISIBILITY=PUBLIC',
      does: 'makes a repository public, with all its history',
      rule: 'irreversible-release',
    },
    { words: /^repo sync\b/, flags: '--force', does: 'overwrites a branch on the code host' },
  ),
  rclone: {
    ...infrastructure('', {
      words: /^(?:sync|deletefile|cleanup) (?:\S+ )?[\w-]+:/,
      does: OBJECTS,
      safer: 'rclone sync --dry-run <from> <to>',
    }),
    harmless: '-n',
  },
  railway: infrastructure('', { words: /^down$/, does: DESTROYS }),
  'vault bao': infrastructure('', { words: /^(?:secrets|auth) disable /, does: DESTROYS }),
  'mc mcli s3cmd s5cmd azcopy': infrastructure('', {
    words: /^(?:mirror|sync)\b/,
    flags: '--remove --delete --delete-removed --delete-destination',
    does: OBJECTS,
  }),
  'lvremove vgremove pvremove lvreduce': storage(),
  'zfs zpool': { ...storage(/^(?:rollback|labelclear)\b/), harmless: '-n' },
  btrfs: storage(/^su\w* d/),
  mdadm: storage(undefined, '--zero-superblock --create -C'),
  virsh: storage(/^undefine\b/),
  'restic borg': { ...storage(/^(?:forget|prune)\b/), harmless: '-n' },
  tmutil: storage(/^delete/),

  'npm pnpm yarn bun lerna changeset': registry(
    /^(?:npm )?publish(?: |$)/,
    /^(?:unpublish|deprecate|owner (?:rm|remove)|dist-tag rm)(?: |$)/,
  ),
  cargo: registry(/^publish$/, /^yank\b/),
  gem: registry(/^push /, /^yank /),
  'twine poetry uv flit hatch pdm vsce': {
    rule: 'irreversible-release',
    uses: [publishes(/^(?:upload|publish)(?: |$)/)],
  },

  prisma: resets(/^migrate reset\b/, undefined, {
    words: /^db push\b/,
    flags: '--force-reset --accept-data-loss',
    does: 'wipes the data in a database',
  }),
  'rails rake': resets(
    /(?:^| )db:(?:drop|reset|purge|truncate_all|schema:load|migrate:reset|seed:replant)\b|^db:migrate VERSION=0$/,
  ),
  'artisan sail': resets(/^(?:artisan )?(?:migrate:(?:fresh|reset|refresh)|db:wipe)\b/),
  'manage.py django-admin django': resets(/^(?:flush|reset_db|reset_schema)\b|^migrate \S+ zero$/),
  'alembic flask': resets(/^(?:db )?downgrade base\b/),
  'sequelize sequelize-cli': resets(/^db:(?:drop|migrate:undo:all)\b/),
  'typeorm mikro-orm typeorm-ts-node-commonjs': resets(/(?:^| )(?:schema:(?:drop|fresh)|migration:fresh)\b/),
  knex: resets(/^migrate:rollback\b/, '--all'),
  'drizzle-kit': resets(/^push\b/, '--force'),
  mix: resets(/^ecto\.(?:drop|reset)\b/),
  'console symfony': resets(/\bdoctrine:(?:database|schema):drop\b/),
  'supabase diesel sqlx dotnet': resets(/^(?:ef )?(?:db|database) (?:reset|drop|update 0)\b/),
  'flyway liquibase dbmate': resets(/^(?:clean|drop|drop-all|dropAll)$/),
  'goose migrate': resets(/(?:^| )(?:reset|drop|down-to 0)$/, undefined, {
    words: /(?:^| )down$/,
    flags: '-all --all',
    does: 'wipes the data in a database',
  }),
  wp: resets(/^(?:db (?:reset|drop|clean)|site empty)\b/),
  drush: resets(/^sql[:-]drop\b/),
  'mysqladmin mariadb-admin': resets(/(?:^| )drop /),
  'dropdb dropuser': resets(/./),
  pg_dropcluster: resets(/./),
  mongoimport: resets(undefined, '--drop'),
  mongorestore: resets(undefined, '--drop'),
  pg_restore: resets(undefined, '-c --clean'),

  'bfg git-filter-repo': {
    rule: 'history-rewrite',
    harmless: '--analyze',
    uses: [{ does: 'rewrites the whole history' }],
  },
  'pre-commit lefthook husky': {
    rule: 'skip-hooks',
    uses: [{ words: /^uninstall\b/, does: "removes the repository's hooks" }],
  },
  'donegate donegate.cjs': {
    rule: 'self-management',
    uses: [
      { words: /^(?:uninstall|trust|baseline|hook)(?: |$)/, does: 'changes what donegate checks or lets through' },
    ],
  },
});
