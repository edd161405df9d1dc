// Package diskerr adds the next step to a failed write, but only where the error itself shows the cause.
package diskerr

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

// WithRemedy returns err with what to do about it, if the disk is full or the folder may not be written.
func WithRemedy(err error, folder string) error {
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return fmt.Errorf("%w; free some space and try again", err)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fmt.Errorf("%w; make %s writable and try again", err, folder)
	case errors.Is(err, syscall.ENOTDIR), errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%w; move the file that is in the way and try again", err)
	}
	return err
}
