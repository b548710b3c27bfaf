package catalog

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// ModuleInputs returns what decides which module each package comes from.
func (c *Catalog) ModuleInputs() Inputs {
	var folders []string
	files := []string{filepath.Join(c.Go.Root, "VERSION"), filepath.Join(c.Go.Root, "go.env")}
	for _, file := range c.localModFiles() {
		dir := filepath.Dir(file)
		files = append(files, file, file+".sum", filepath.Join(dir, "go.sum"), filepath.Join(dir, "vendor", "modules.txt"))
		folders = append(folders, filepath.Join(dir, "vendor"))
	}
	for dir, _ := os.Getwd(); ; dir = filepath.Dir(dir) {
		files = append(files, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.work"))
		if dir == filepath.Dir(dir) {
			return Inputs{files, folders}
		}
	}
}

// localModules gives the module path of each folder that the user can edit.
func (c *Catalog) localModules() map[string]string {
	modules := map[string]string{}
	for _, file := range c.localModFiles() {
		text, _ := os.ReadFile(file)
		if path := modfile.ModulePath(text); path != "" {
			modules[filepath.Dir(file)] = path
		}
	}
	return modules
}

// localModFiles follows use and replace to other folders. A module there can change the version or the place
// of a dependency, even if none of its own packages is imported.
func (c *Catalog) localModFiles() []string {
	files := c.Go.MainFiles()
	for i := 0; i < len(files); i++ {
		for _, dir := range foldersNamedBy(files[i], files[i] == c.Go.WorkFile) {
			if !filepath.IsAbs(dir) {
				dir = filepath.Join(filepath.Dir(files[i]), dir)
			}
			if file := filepath.Join(dir, "go.mod"); !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// foldersNamedBy leaves it to the go command to complain of a file that cannot be read.
func foldersNamedBy(file string, isWorkspace bool) (dirs []string) {
	text, _ := os.ReadFile(file)
	var replacements []*modfile.Replace
	if !isWorkspace {
		if module, err := modfile.Parse(file, text, nil); err == nil {
			replacements = module.Replace
		}
	} else if workspace, err := modfile.ParseWork(file, text, nil); err == nil {
		replacements = workspace.Replace
		for _, used := range workspace.Use {
			dirs = append(dirs, used.Path)
		}
	}
	for _, replacement := range replacements {
		if replacement.New.Version == "" {
			dirs = append(dirs, replacement.New.Path)
		}
	}
	return dirs
}
