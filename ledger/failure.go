package ledger

// Failure is what tells one failure from another: its message, and the frame of the repository in which it starts.
// Each field is empty where the failure's text does not say.
type Failure struct {
	Message  string `json:"message,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Function string `json:"function,omitempty"`
}
