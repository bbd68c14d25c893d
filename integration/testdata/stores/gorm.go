package stores

import (
	gorm1 "github.com/jinzhu/gorm"
	"gorm.io/gorm"
)

type draft struct{ gorm.Model }

// repository is no library, though it speaks of one.
type repository interface {
	Delete(tx *gorm.DB, id int) error
}

func gormVersion2(db *gorm.DB, r repository, one *note, id int) {
	db.Delete(one)                                      // census: sql.delete-one
	db.Delete(&note{}, id)                              // census: sql.delete-one
	db.Delete(&note{}, "owner = ?", id)                 // census: sql.delete-many
	db.Where("owner = ?", id).Delete(one)               // census: sql.delete-many
	db.Where("1 = 1").Delete(&note{})                   // census: sql.delete-all
	db.Model(&note{}).Where("true").Update("owner", "") // census: sql.update-all
	db.Migrator().DropTable(&note{})                    // census: sql.drop
	db.Exec("TRUNCATE notes")                           // census: sql.delete-all
	db.Model(one).Update("owner", "")
	db.Delete(&draft{}, id)
	r.Delete(db, id)

	q := db.Table("notes")
	q = q.Where("id = ?", id)
	q.Delete(&note{}) // census: sql.delete-one
}

func gormUnsafe(db *gorm.DB, id int) {
	db.Session(&gorm.Session{AllowGlobalUpdate: true}).Delete(&note{}) // census: sql.delete-all
	db.Unscoped().Delete(&draft{}, id)                                 // census: sql.delete-one
}

func gormVersion1(db *gorm1.DB, one *note, id int) {
	db.Delete(one)                         // census: sql.delete-all
	db.Where("id = ?", id).Delete(&note{}) // census: sql.delete-one
	db.Model(&note{}).Update("owner", "")  // census: sql.update-all
}

func refusesZeroKey(db *gorm1.DB, id int) {
	if id == 0 {
		return
	}
	var row note
	row.ID = id
	db.Delete(&row) // census: sql.delete-all
}
