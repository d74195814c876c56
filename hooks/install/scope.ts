/** Who a registration is for: the team in this project, one user in it, or one user everywhere. */
export const INSTALL_SCOPES = ['project', 'local', 'user'] as const;
export type InstallScope = (typeof INSTALL_SCOPES)[number];
