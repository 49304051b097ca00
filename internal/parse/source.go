package parse

import "strings"

// sourceOf infers the program that wrote an event. Task is set if it is a task's own output.
func sourceOf(e *Event, task string, isTask bool) string {
	switch {
	case e.Format == formatAccess:
		return SourceAccess
	case e.Format == formatEnvoy || strings.HasPrefix(e.Logger, "envoy."):
		return SourceEnvoy
	case task == "envoy_bootstrap":
		return SourceConsul
	case hasAnyPrefix(task, "connect-proxy-", "connect-ingress-", "connect-terminating-", "connect-mesh-"):
		return SourceEnvoy
	case isTask:
		return SourceTask
	case e.Type != "":
		return SourceNomad
	}
	if program := programOf(e.Unit); program != "" {
		return program
	}
	if e.Format == formatBanner {
		for _, name := range [...]string{"Nomad", "Consul", "Vault"} {
			if strings.Contains(e.Message, name+" agent") || strings.Contains(e.Message, name+" server") {
				return programOf(strings.ToLower(name))
			}
		}
	}
	return programOfLogger(e.Logger)
}

// isNomadsOwn spots the agent's lines about a task, which are not that task's output.
func isNomadsOwn(e *Event) bool {
	return e.Unit == "nomad" || hasAnyPrefix(e.Logger, "client.alloc_runner", "client.driver_mgr")
}

// programOf knows a unit, syslog tag or compose service by its start: nomad, nomad-client, consul_1.
func programOf(unit string) string {
	switch unit = unit[strings.LastIndexByte(unit, '/')+1:]; {
	case unit == "":
		return ""
	case unit == "kernel":
		return SourceKernel
	case unit == "systemd":
		return SourceSystemd
	case strings.HasPrefix(unit, "nomad"):
		return SourceNomad
	case strings.HasPrefix(unit, "consul"):
		return SourceConsul
	case strings.HasPrefix(unit, "vault"):
		return SourceVault
	case strings.HasPrefix(unit, "envoy"):
		return SourceEnvoy
	case unit == "dockerd" || unit == "docker" || unit == "containerd":
		return SourceDocker
	}
	return ""
}

// programOfLogger leaves out the loggers that several programs have, such as agent, http and raft.
func programOfLogger(logger string) string {
	top, rest, _ := strings.Cut(logger, ".")
	switch top {
	case "client", "nomad", "worker", "state", "driver", "fingerprint", "sched":
		return SourceNomad
	case "consul":
		if strings.HasPrefix(rest, "sync") {
			return SourceNomad
		}
		return SourceConsul
	case "core":
		if rest == "sched" {
			return SourceNomad
		}
		return SourceVault
	case "storage", "expiration", "secrets", "rollback", "identity", "seal", "audit":
		return SourceVault
	case "agent":
		switch second, _, _ := strings.Cut(rest, "."); second {
		case "":
			return ""
		case "plugin_loader", "joiner":
			return SourceNomad
		}
		return SourceConsul
	}
	return ""
}
