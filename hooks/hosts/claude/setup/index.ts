export { diagnose, isRegistered } from './diagnose';
export { planInstall as install, planUninstall as uninstall } from './install';
