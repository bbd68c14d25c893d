package rules

// The rules for Docker and Podman.
const (
	ContainerDeleteVolume ID = "container.delete-volume"
	ContainerDeleteMany   ID = "container.delete-many"
	ContainerDeleteOne    ID = "container.delete-one"
)

func containerRules() []Rule {
	return []Rule{{
		ID:      ContainerDeleteVolume,
		Since:   2,
		Summary: "deletes volumes",
		Detail: "Covers `VolumeRemove`, `VolumesPrune` and `ContainerRemove` with `RemoveVolumes` of Docker's client, and commands such as " +
			"`docker volume rm`, `docker rm -v` and `docker compose down -v`.",
		Remedy: "Keep the volumes, or approve it with a reason that says whose they are.",
		Bad: `func stop() error {
	return exec.Command("docker", "compose", "down", "--volumes").Run()
}`,
		Good: `func stop() error {
	return exec.Command("docker", "compose", "stop").Run()
}`,
	}, {
		ID:      ContainerDeleteMany,
		Since:   2,
		Summary: "deletes every container or image that a filter matches",
		Detail:  "Covers the prune calls of Docker's client, a removal in a loop over a listing, and commands such as `docker system prune`.",
		Remedy:  "Filter by a label that only this program sets, and approve it with a reason.",
		Bad: `func makeRoom() error {
	return exec.Command("docker", "system", "prune", "--force").Run()
}`,
		Good: `func measure() error {
	return exec.Command("docker", "system", "df").Run()
}`,
	}, {
		ID:      ContainerDeleteOne,
		Since:   2,
		OptIn:   true,
		Summary: "deletes one container or image",
		Detail: "Covers `ContainerRemove` and `ImageRemove` of Docker's client, and commands such as `docker rm` and `docker rmi`. What a " +
			"container wrote outside its volumes goes with it.",
		Remedy: "Stop the container and keep it, or approve it with a reason.",
		Bad: `func finish(name string) error {
	return exec.Command("docker", "rm", "--force", name).Run()
}`,
		Good: `func finish(name string) error {
	return exec.Command("docker", "stop", name).Run()
}`,
	}}
}
